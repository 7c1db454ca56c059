//! Samples: many chains run for a fixed number of steps, past the goal, with rejected proposals counted.

mod pages;
mod report;

use std::io::{self, Write};
use std::num::NonZeroU64;

use serde::Serialize;
use taquin_chain::{Chain, Draws, Energy, Sample};
use taquin_core::{Board, Budget, Goal, Halt, Size, Task};
use taquin_solve::error::Stop;
use taquin_solve::files::csv_failure;
use taquin_solve::settings::Operation;
use taquin_solve::{Error, Options, defaults};

pub use self::report::SampleReport;
use crate::analysis::solvable_boards;
use crate::error::LabError;
use crate::experiment::{Starts, Study};
use crate::statistics::Chains;

/// No count of steps overflows below this.
const MAX_STEPS: u128 = 1_000_000_000_000_000_000;

/// A draw's energy and acceptance, and a tile of its board.
const BYTES_PER_DRAW: u64 = 9;
const BYTES_PER_TILE: u64 = 4;

/// What a replica in hand takes, beside three copies of its board.
const BYTES_PER_REPLICA: u64 = 600;

/// What to sample. It has been checked, and fits in memory.
///
/// ```
/// # use taquin_core::{Budget, Goal};
/// # use taquin_lab::Sampling;
/// # use taquin_solve::Options;
/// let options = Options::default().steps(20_000).chains(8).seed(5);
/// let sampling = Sampling::new(&options, Some("3x2".parse()?), Goal::Last, Vec::new())?;
/// let draws = sampling.run(&Budget::default())?;
/// assert_eq!(draws.energies.len(), 8 * 20_000);
/// println!("{}", sampling.report(&draws, &Budget::default())?.document());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sampling {
    chain: Chain,
    starts: Starts,
    goal: Goal,
    goal_board: Board,
    seed: u64,
    chains: usize,
    draws: usize,
    burn_in: u64,
    thin: NonZeroU64,
    keeps_boards: bool,
}

/// One draw as a row of a table.
#[derive(Serialize)]
struct DrawRecord {
    chain: usize,
    draw: usize,
    step: u64,
    energy: f64,
    accepted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Board>,
}

impl Sampling {
    /// The sample of the one chain that `options` describe, by default Metropolis. Chains start from `starts` in turn,
    /// with any goal that those share, or if there are none, from random boards of the size.
    pub fn new(options: &Options, size: Option<Size>, goal: Goal, starts: Vec<Task>) -> Result<Self, Error> {
        let settings = options.resolve(Operation::Sample)?;
        let chain = settings.request.method.required_chain()?;
        let mut study = Study { size, goal, ..Study::default() };
        study.set_starts(starts)?;
        let starts = study.first_starts()?;
        let goal_board = starts.validate(0, &study.goal)?;
        chain.validate(&goal_board)?;

        let chains = settings.chains.unwrap_or(defaults::SAMPLE_CHAINS);
        let steps = settings.steps.unwrap_or(defaults::SAMPLE_STEPS);
        let thin = settings.thin.unwrap_or(NonZeroU64::MIN);
        let burn_in =
            settings.burn_in.unwrap_or(if study.starts.is_empty() { steps / defaults::BURN_IN_DIVISOR } else { 0 });
        let draws = steps / thin;
        if chains == 0 {
            return Err(Error::from(LabError::NoChains).at_setting("chains"));
        }
        if draws == 0 {
            return Err(LabError::NoDraws { steps, thin: thin.get() }.into());
        }
        if (u128::from(burn_in) + u128::from(steps)).saturating_mul(chains.into()) > MAX_STEPS {
            return Err(LabError::SampleTooLong.into());
        }
        let needed = bytes_needed(&chain, goal_board.size(), chains, draws, settings.boards);
        let allowed = settings.memory_bytes().unwrap_or_else(defaults::memory);
        // The diagnostics number the distinct energies in 32 bits.
        let allowed = allowed.min(u64::from(u32::MAX) * Chains::BYTES_PER_LEVEL);
        if needed > allowed.into() {
            return Err(LabError::SampleTooLarge { needed, allowed }.into());
        }
        Ok(Self {
            chain,
            starts,
            goal: study.goal,
            goal_board,
            seed: settings.seed.unwrap_or_else(defaults::fresh_seed),
            chains: chains as usize,
            draws: draws as usize,
            burn_in,
            thin,
            keeps_boards: settings.boards,
        })
    }

    /// The number of chains, and the draws of each.
    pub fn shape(&self) -> [usize; 2] {
        [self.chains, self.draws]
    }

    /// The size of its boards.
    pub fn size(&self) -> Size {
        self.goal_board.size()
    }

    /// The seed that repeats it.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Runs the chains.
    pub fn run(&self, budget: &Budget) -> Result<Draws, Error> {
        let Self { ref chain, goal_board: ref goal, seed, chains, burn_in, thin, draws, keeps_boards, .. } = *self;
        let start_of = &self.starts.puzzles(goal, seed);
        let sample = Sample { chain, goal, start_of, seed, chains, burn_in, thin, draws, keeps_boards };
        sample.run(budget)?.ok_or_else(|| Stop::new(budget.halt().unwrap_or(Halt::Interrupted), None).into())
    }

    /// The steps that a chain has taken at a draw.
    fn step_of(&self, draw: usize) -> u64 {
        self.burn_in + (draw as u64 + 1) * self.thin.get()
    }

    /// Writes a row for each of its draws.
    pub fn write_csv(&self, draws: &Draws, out: impl Write) -> io::Result<()> {
        let mut rows = csv::Writer::from_writer(out);
        let mut boards = draws.tiles.chunks(self.size().cells());
        for (index, (&energy, &accepted)) in draws.energies.iter().zip(&draws.accepted).enumerate() {
            let draw = index % self.draws;
            let board = boards.next().and_then(|tiles| Board::new(self.size(), tiles.to_vec()).ok());
            let record =
                DrawRecord { chain: index / self.draws, draw, step: self.step_of(draw), energy, accepted, board };
            rows.serialize(record).map_err(csv_failure)?;
        }
        rows.flush()
    }
}

/// The most memory that the chains, their draws and the diagnostics take.
fn bytes_needed(chain: &Chain, size: Size, chains: u64, draws: u64, keeps_boards: bool) -> u128 {
    let board = size.cells() as u64 * BYTES_PER_TILE;
    let replicas = if let Chain::Tempering(tempering) = chain { tempering.betas(size).len() as u64 } else { 1 };
    let of_draw = BYTES_PER_DRAW + Chains::BYTES_PER_DRAW + if keeps_boards { board } else { 0 };
    let of_chain = u128::from(draws) * u128::from(of_draw) + u128::from(replicas * (BYTES_PER_REPLICA + 3 * board));
    // A distinct energy needs a board of its own. The plain one is told by the tiles' distance and the blank's.
    let is_plain = *chain.energy() == Energy::default();
    let span = (size.width() + size.height()) as u128;
    let most_levels =
        if is_plain { size.cells() as u128 * span * span } else { solvable_boards(size).to_f64() as u128 };
    let of_levels = most_levels.min(u128::from(chains) * u128::from(draws)) * u128::from(Chains::BYTES_PER_LEVEL);
    u128::from(chains) * of_chain
        + of_levels
        + u128::from(draws) * u128::from(report::THREADS as u64 * Chains::BYTES_PER_LENGTH)
}
