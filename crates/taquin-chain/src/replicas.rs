//! A try as one or more *replicas*, each with a board and its energy. Tempering has several. Metropolis has one
//! on a variant, and on a caller's own energy, because here a step can wait for an energy between its proposal and its
//! decision.
//!
//! In a *sweep*, every replica makes a proposal, all are evaluated, and each is settled as a step of the try, coldest
//! first. Then neighbouring rungs may swap their replicas: the even pairs after one sweep, and the odd ones after the
//! next. A try's first sweep only evaluates its start.

use std::num::Wrapping;

use taquin_core::random::{Purpose, stream_state};
use taquin_core::{Move, Puzzle};

use crate::End;
use crate::ladder::{EnergySource, Ladder};
use crate::position::{Position, Proposal, Round};
use crate::rules::Rules;
use crate::stream::{DRAWS_PER_ROUND, next_word};

pub(crate) struct Replica {
    /// The rung that it began on.
    number: usize,
    pub homes: Vec<u32>,
    pub at: Position,
    pub energy: f64,
    round: Round,
    next_draw: usize,
    proposal: Proposal,
}

pub(crate) struct Replicas {
    /// Coldest first.
    by_rung: Vec<Replica>,
    swap_stream: [Wrapping<u32>; 4],
    /// Sweeps that have been completed, the first included.
    sweeps: u64,
    /// For each rung but the hottest, the swaps with the next that have been proposed, and those accepted.
    pub swaps: Vec<[u64; 2]>,
    /// Whether the coldest rung's last proposal was accepted.
    pub cold_was_accepted: bool,
    /// The number of the replica whose steps are shown, and that of the one which has reached the goal.
    pub followed: usize,
    pub winner: usize,
}

/// The boards of a sweep, of any number of tries, and their energies.
#[derive(Default)]
pub(crate) struct Batch {
    /// Only for a caller's energy.
    tiles: Vec<u32>,
    energies: Vec<f64>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.tiles.clear();
        self.energies.clear();
    }

    /// The energies, in the order in which the replicas proposed. `None` once a caller's energy has failed.
    pub fn evaluate(&mut self, ladder: &Ladder) -> Option<&[f64]> {
        if let EnergySource::Own { energy, goal } = &ladder.energy
            && ladder.failure.get().is_none()
            && let Err(error) = energy.evaluate(goal.size(), &self.tiles, &mut self.energies)
        {
            ladder.failure.get_or_init(|| error);
        }
        ladder.failure.get().is_none().then_some(&self.energies)
    }
}

impl Replica {
    fn draw_proposal(&mut self, rules: &Rules) {
        loop {
            if self.next_draw == DRAWS_PER_ROUND {
                self.round = self.at.next_round();
                self.next_draw = 0;
            }
            self.next_draw += 1;
            if let Some(proposal) = self.at.propose(rules, rules.may_undo, &self.round, self.next_draw - 1) {
                self.proposal = proposal;
                return;
            }
        }
    }
}

impl Replicas {
    /// So many replicas at `start`, for a try that is at `first`. The coldest takes the try's own stream.
    pub fn new(count: usize, start: &Puzzle, first: Position) -> Self {
        let [a, b, c, d] = first.stream.map(|word| u64::from(word.0));
        let stream =
            |number: usize| stream_state(a << 32 | b, Purpose::Replica, [c << 32 | d, number as u64, 0]).map(Wrapping);
        let replica = |number: usize| Replica {
            number,
            homes: start.homes().to_vec(),
            at: if number == 0 { first } else { Position { stream: stream(number), ..first } },
            energy: 0.0,
            round: Round::default(),
            next_draw: DRAWS_PER_ROUND,
            proposal: Proposal { target: first.blank, ..Proposal::default() },
        };
        Self {
            by_rung: (0..count).map(replica).collect(),
            swap_stream: stream(0),
            sweeps: 0,
            swaps: vec![[0; 2]; count - 1],
            cold_was_accepted: false,
            followed: 0,
            winner: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.by_rung.len()
    }

    pub fn coldest(&self) -> &Replica {
        &self.by_rung[0]
    }

    /// Begins a sweep, and adds each replica's proposal to the batch.
    #[inline]
    pub fn propose(&mut self, rules: &Rules, ladder: &Ladder, batch: &mut Batch) {
        let is_first = self.sweeps == 0;
        for replica in &mut self.by_rung {
            if !is_first {
                replica.draw_proposal(rules);
            }
            let Replica { homes, at: Position { blank, .. }, proposal: Proposal { target, .. }, .. } = replica;
            batch.energies.push(match &ladder.energy {
                EnergySource::Terms(landscape) if is_first => landscape.energy_of(homes, *blank),
                EnergySource::Terms(landscape) => replica.energy + landscape.rise(homes, *blank, *target),
                EnergySource::Variant(_) if is_first => 0.0,
                EnergySource::Variant(weights) => {
                    let aim = rules.aim.as_ref().expect("a variant has an aim");
                    replica.energy + aim.rise(weights, homes, *blank, *target)
                }
                EnergySource::Own { goal, .. } => {
                    let first = batch.tiles.len();
                    let tile_of_home = goal.tiles();
                    batch.tiles.extend(homes.iter().map(|&home| tile_of_home[home as usize]));
                    batch.tiles[first + *blank] = tile_of_home[homes[*target] as usize];
                    batch.tiles[first + *target] = 0;
                    f64::NAN
                }
            });
        }
    }

    /// Finishes a sweep, given the energy of each proposal, unless the try ends first. `whole` counts the steps of all
    /// replicas. `on_step` is told those of the one that is followed.
    #[inline(always)]
    pub fn settle(
        &mut self,
        (rules, ladder): (&Rules, &Ladder),
        energies: &[f64],
        whole: &mut Position,
        cap: u64,
        on_step: &mut impl FnMut(Option<Move>),
    ) -> Option<End> {
        for (rung, (replica, &energy)) in self.by_rung.iter_mut().zip(energies).enumerate() {
            if self.sweeps == 0 {
                replica.energy = energy;
                continue;
            }
            let Replica { at, proposal, .. } = *replica;
            let cells = [at.blank, proposal.target];
            let threshold =
                ladder.rungs[rung].threshold(&rules.legal, cells, energy - replica.energy, at.steps, proposal.coin);
            let step = replica.at.settle(rules.may_undo, &mut replica.homes, proposal, threshold);
            replica.at.recount(rules, &at, &replica.homes);
            replica.energy = std::hint::select_unpredictable(step.is_some(), energy, replica.energy);
            if rung == 0 {
                self.cold_was_accepted = step.is_some();
            }
            if replica.number == self.followed {
                on_step(step);
            }
            whole.steps += 1;
            whole.misplaced = replica.at.misplaced;
            if let Some(end) = whole.end(cap) {
                self.winner = replica.number;
                return Some(end);
            }
        }
        if self.sweeps > 0 && !self.swaps.is_empty() {
            self.swap(ladder);
        }
        self.sweeps += 1;
        None
    }

    /// Accepts each swap with the chance that keeps every rung's distribution in proportion to `exp(-beta * energy)`.
    fn swap(&mut self, ladder: &Ladder) {
        for colder in (self.sweeps as usize % 2..self.swaps.len()).step_by(2) {
            let beta_gap = ladder.rungs[colder].beta - ladder.rungs[colder + 1].beta;
            let cost = beta_gap * (self.by_rung[colder + 1].energy - self.by_rung[colder].energy);
            let uniform = f64::from(next_word::<_, usize>(&mut self.swap_stream).0) / (1_u64 << 32) as f64;
            self.swaps[colder][0] += 1;
            // `exp(-cost)` is at least `1 - cost`, which spares computing it for most swaps that are accepted.
            if uniform < 1.0 - cost || uniform < libm::exp(-cost) {
                self.swaps[colder][1] += 1;
                self.by_rung.swap(colder, colder + 1);
            }
        }
    }
}
