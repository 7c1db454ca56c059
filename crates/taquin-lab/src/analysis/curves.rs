//! The whole distribution of a chain, followed step by step: how it mixes, and when it meets the goal.

use taquin_core::Budget;

use super::answer::Analysis;
use super::graph::Graph;
use super::vectors::{add_scaled, sum};

/// The default horizon allows about so many updates of a state, for each curve.
const DEFAULT_WORK: u64 = 4_000_000_000;

/// Going through a node costs as much as so many states, which counts on a board of one line.
const STATES_PER_NODE: usize = 40;

/// A curve is followed until it is below this.
const LEAST_DISTANCE: f64 = 0.01;
const LEAST_SURVIVAL: f64 = 1e-4;

/// The tail is taken to be exponential once its rate is the same to this share over two stretches, and going on at that
/// rate would give the exact mean to this share too.
const TAIL_TOLERANCE: f64 = 1e-5;

pub(super) fn default_horizon(graph: &Graph) -> u64 {
    DEFAULT_WORK / (graph.states() + STATES_PER_NODE * graph.nodes.len()) as u64
}

/// The step after this one at which curves are given: every one up to 20, and then some 35 round ones in each decade.
fn next_point(step: u64) -> u64 {
    let unit = 10_u64.pow(step.max(10).ilog10() - 1);
    let stride = match step / unit {
        ..20 => unit,
        20..50 => 2 * unit,
        _ => 5 * unit,
    };
    (step / stride + 1).saturating_mul(stride)
}

pub(super) struct Curves<'a> {
    /// The graph with its links reversed, whose drift is that of a distribution.
    inflow: Graph,
    /// The board at which the chain starts, or `None` for any but the goal.
    start: Option<usize>,
    horizon: u64,
    budget: &'a Budget,
}

#[derive(Default)]
pub(super) struct Mixing {
    distances: Vec<(u64, f64)>,
    time: Option<u64>,
    stopped_at: Option<u64>,
}

#[derive(Default)]
pub(super) struct Survival {
    chances: Vec<(u64, f64)>,
    steps_left: Vec<(u64, f64)>,
    median: Option<u64>,
    /// The rate at which the logarithm of the chance falls in the tail.
    tail_rate: Option<f64>,
    stopped_at: Option<u64>,
}

impl<'a> Curves<'a> {
    pub fn new(graph: &Graph, start: Option<usize>, horizon: u64, budget: &'a Budget) -> Self {
        Self { inflow: graph.reversed(), start, horizon, budget }
    }

    /// Each state's chance at the start. The first states remember nothing, and are numbered as their boards are.
    fn first_chances(&self) -> Vec<f64> {
        let graph = &self.inflow;
        let mut chances = vec![0.0; graph.states()];
        let boards = graph.cells * graph.orders;
        if let Some(start) = self.start {
            chances[start] = 1.0;
        } else {
            chances[..boards].fill(1.0 / (boards - 1) as f64);
            chances[graph.blank_home * graph.orders] = 0.0;
        }
        chances
    }

    /// Takes `chances` one step on, and leaves those before in `spare`.
    fn step(&self, chances: &mut Vec<f64>, spare: &mut Vec<f64>) {
        for (node, next) in spare.chunks_mut(self.inflow.orders).enumerate() {
            self.inflow.drift(node, chances, next);
            add_scaled(next, 1.0, &chances[self.inflow.block(node)]);
        }
        std::mem::swap(chances, spare);
    }

    fn must_stop(&self, step: u64) -> bool {
        step >= self.horizon || self.budget.halt().is_some()
    }

    /// The total-variation distance from `stationary`, the boards' shares. A periodic chain is on only half the boards
    /// at any step, so its distribution is averaged with that of the next.
    pub fn mixing(&self, stationary: &[f64]) -> Mixing {
        let graph = &self.inflow;
        let mut mixing = Mixing::default();
        let mut next = self.first_chances();
        let mut chances = next.clone();
        let mut boards = vec![0.0; stationary.len()];
        let mut point = 0;
        for step in 0.. {
            self.step(&mut next, &mut chances);
            let must_stop = self.must_stop(step);
            if step < point && mixing.time.is_some() && !must_stop {
                continue;
            }
            boards.fill(0.0);
            graph.add_by_board(&chances, &mut boards);
            if graph.is_periodic {
                graph.add_by_board(&next, &mut boards);
            }
            let scale = if graph.is_periodic { 0.5 } else { 1.0 };
            boards.iter_mut().zip(stationary).for_each(|(board, share)| *board = (*board * scale - share).abs());
            let distance = sum(&boards) / 2.0;
            let has_just_mixed = distance <= 0.25 && mixing.time.is_none();
            if has_just_mixed {
                mixing.time = Some(step);
            }
            if step == point || has_just_mixed || must_stop {
                mixing.distances.push((step, distance));
                point = next_point(step);
                if distance < LEAST_DISTANCE || must_stop {
                    mixing.stopped_at = (distance >= LEAST_DISTANCE).then_some(step);
                    break;
                }
            }
        }
        mixing
    }

    /// The chance of not having met the goal, for a chain that meets it in `mean` steps on average.
    pub fn survival(&self, mean: f64) -> Survival {
        let mut survival = Survival::default();
        let mut chances = self.first_chances();
        let mut spare = chances.clone();
        let goals: Vec<usize> = self.inflow.goals().collect();
        let mut chance = 1.0;
        // The mean is the sum of the chances at all steps. This is the part of it that is yet to come.
        let mut mean_to_come = mean;
        let mut point = 0;
        let mut last_rate = f64::NAN;
        for step in 0.. {
            chance -= goals.iter().map(|&goal| std::mem::take(&mut chances[goal])).sum::<f64>();
            if chance <= 0.5 {
                survival.median.get_or_insert(step);
            }
            let must_stop = self.must_stop(step);
            if step == point || must_stop {
                // Subtracting would lose the digits of a small chance.
                chance = sum(&chances);
                let (step_before, chance_before) = survival.chances.last().copied().unwrap_or((step, chance));
                let rate = (chance_before / chance).ln() / (step - step_before) as f64;
                survival.add(step, chance, mean_to_come / chance);
                point = next_point(step);
                // The rate's own error is in proportion to the chance, and a period moves the mean by under a step.
                let gives_mean = (mean_to_come - chance / rate).abs() < TAIL_TOLERANCE * mean + chance;
                if (rate - last_rate).abs() < TAIL_TOLERANCE * rate && gives_mean {
                    survival.extend(rate);
                    break;
                }
                last_rate = rate;
                if chance < LEAST_SURVIVAL || must_stop {
                    survival.stopped_at = (chance >= LEAST_SURVIVAL).then_some(step);
                    break;
                }
            }
            mean_to_come -= chance;
            self.step(&mut chances, &mut spare);
        }
        survival
    }
}

impl Survival {
    fn add(&mut self, step: u64, chance: f64, steps_left: f64) {
        self.chances.push((step, chance));
        if chance > 0.0 {
            self.steps_left.push((step, steps_left));
        }
    }

    /// Goes on from the last point with an exponential tail.
    fn extend(&mut self, rate: f64) {
        let (&(first, first_chance), &(_, steps_left)) =
            self.chances.last().zip(self.steps_left.last()).expect("a rate is found between points");
        self.tail_rate = Some(rate);
        self.median.get_or_insert(first.saturating_add(((2.0 * first_chance).ln() / rate).ceil() as u64));
        while let Some(&(step, chance)) = self.chances.last()
            && chance >= LEAST_SURVIVAL
            && step < u64::MAX
        {
            let step = next_point(step);
            self.add(step, first_chance * (-rate * (step - first) as f64).exp(), steps_left);
        }
    }

    pub fn fill(self, analysis: &mut Analysis) {
        analysis.survival = self.chances;
        analysis.steps_left = self.steps_left;
        analysis.median_steps = self.median;
        analysis.tail_steps = self.tail_rate.map(f64::recip);
        analysis.horizon = analysis.horizon.or(self.stopped_at);
    }
}

impl Mixing {
    pub fn fill(self, analysis: &mut Analysis) {
        analysis.total_variation = self.distances;
        analysis.mixing_time = self.time;
        analysis.horizon = analysis.horizon.or(self.stopped_at);
    }
}
