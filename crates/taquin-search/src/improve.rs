//! Good solutions for any board: an anytime search, which always has a solution and shortens it while its effort lasts.
//!
//! 1. Find a `first` solution: by repair if few tiles are wrong, and by construction.
//! 2. Try briefly for a proof, which settles a board that is nearly solved.
//! 3. Run ever wider `beams`, with a try at a proof after each. A board that one beam would serve badly is solved
//!    `in_parts`.
//! 4. Shorten the result by windows, where those are likely to help.
//! 5. Spend what is left on a proof, if one is within reach.

mod beams;
mod first;
mod improver;
mod in_parts;

use taquin_core::{Budget, Metric, Moves, Puzzle};

use self::first::{Method, first_solution, is_lightly_scrambled};
pub use self::improver::PROVABLE_CELLS;
use self::improver::{Improver, Prover};
use crate::approximate::{Effort, EffortMeter, Shortfall, beam, without_loops};
use crate::position::Position;
use crate::rectangle::is_long;
use crate::tables::TableStore;

/// The work of the try at a proof that comes before anything else.
const FIRST_PROOF_WORK: f64 = 2e-3;

/// The share of the work left that one repair may take, alone or before beams on the whole board.
const REPAIR_SHARE: f64 = 0.6;
const EARLY_REPAIR_SHARE: f64 = 0.2;

/// How far to go.
#[derive(Clone, Copy, Debug)]
pub enum Plan {
    /// Only construct a solution.
    Construct,
    /// Shorten that by beams.
    Beam(Effort),
    /// Also try for a proof, by a search in single-tile moves. The number is [`crate::SearchOptions::boards_ahead`].
    Prove(Effort, usize),
}

/// The best that was found.
#[derive(Clone, Debug)]
pub struct Best {
    /// The solution, or why there is none.
    pub moves: Result<Moves, Shortfall>,
    /// The method that found it: `construct`, `beam`, `optimal`, or `given` if nothing beat the caller's.
    pub method: &'static str,
    /// No solution is shorter than this.
    pub lower_bound: u64,
    /// The boards that beams expanded, and the nodes that proofs generated.
    pub nodes: u64,
}

/// Solves a solvable puzzle in few moves of a metric. If a solution is `given`, the result is no longer than it.
///
/// `on_better` is given the first solution, and each shorter one as it is found.
pub fn improve(
    puzzle: &Puzzle,
    metric: Metric,
    given: Option<Moves>,
    plan: Plan,
    store: &TableStore,
    budget: &Budget,
    on_better: Option<&(dyn Fn(Best) + Sync)>,
) -> Best {
    let (start, symmetry) = Position::of(puzzle);
    let lower_bound = start.lower_bound(metric);
    let memory = store.working_memory(start.homes.len(), budget);
    let unsolved = start.cropped();

    let given = given.map(|moves| without_loops(&start, &symmetry.apply_to(moves), memory, budget));
    let unimproved =
        |moves, method: Method| Best { moves, method: method.name(), lower_bound: lower_bound as u64, nodes: 0 };
    let may_search = !matches!(plan, Plan::Construct);
    let (moves, method) = match first_solution(&unsolved, metric, given, may_search, memory, budget) {
        Ok(first) => first,
        Err(shortfall) => return unimproved(Err(shortfall), Method::Construct),
    };

    let (effort, prover) = match plan {
        Plan::Construct => return unimproved(Ok(symmetry.undo_on(moves)), method),
        Plan::Prove(effort, boards_ahead) => (effort, Some(Prover { store, boards_ahead })),
        Plan::Beam(effort) => (effort, None),
    };
    let meter = EffortMeter::new(effort, metric, memory, budget);
    let best_of = |improver: &Improver<'_>, moves: Moves| Best {
        moves: Ok(symmetry.undo_on(moves)),
        method: improver.method.name(),
        lower_bound: improver.lower_bound as u64,
        nodes: improver.nodes,
    };
    let report = |improver: &Improver<'_>| {
        if let Some(on_better) = on_better {
            on_better(best_of(improver, improver.moves.clone()));
        }
    };
    let mut improver = Improver::new(&start, unsolved, (moves, method), lower_bound, prover, meter, &report);
    report(&improver);
    run(&mut improver);
    let moves = std::mem::take(&mut improver.moves);
    best_of(&improver, moves)
}

fn run(improver: &mut Improver<'_>) {
    // A board that is nearly solved needs no more than a short search, whatever its size.
    improver.prove(FIRST_PROOF_WORK);
    if improver.is_proven() {
        return;
    }
    let fits_a_beam = improver.cells() <= beam::MAX_CELLS;
    let has_reliable_beams = improver.has_reliable_beams();
    if !has_reliable_beams && is_lightly_scrambled(&improver.unsolved) {
        // Even where it fits, one beam may follow the trail home too soon, and pay to come back.
        in_parts::repair(improver, if fits_a_beam { EARLY_REPAIR_SHARE } else { REPAIR_SHARE });
        if fits_a_beam {
            beams::widen(improver);
        }
    } else if fits_a_beam && !is_worth_sorting(improver) {
        beams::widen(improver);
    } else {
        in_parts::solve_mixed(improver);
    }
    if !(has_reliable_beams && improver.method == Method::Beam) {
        improver.shorten_by_windows();
    }
    if improver.is_proof_in_reach() {
        improver.prove(improver.meter.work_left());
    }
}

/// Whether the board is long, and its tiles have far to go along it. On a uniform board they go a third of its length.
fn is_worth_sorting(improver: &Improver<'_>) -> bool {
    let size = improver.unsolved.shape.size;
    is_long(size) && improver.taxicab * 6 > size.cells() * size.width().max(size.height())
}
