//! Fits the beam's weights, from nothing but its own solutions of fresh scrambles.
//!
//! A wide beam, the teacher, solves some boards. A narrow one then sets out from points along those solutions, and the
//! weights learn to rank the teacher's board first in each layer, by the gradient of a softmax over the layer. An
//! episode ends when the teacher's board drops out. Solutions are also taught backwards, which shows the narrow beam
//! good paths that the score did not choose. Each round's weights make the next round's teacher.

use std::fmt::Write;

use taquin_core::random::{Purpose, Stream};
use taquin_core::{Budget, Goal, Metric, Move, Puzzle, Scrambler, Size};

use super::features::{self, BOND_REACH, NEAR_STEPS, STAGES, STEP_KINDS};
use super::layer::Beam;
use super::model::{Model, Weights};
use super::score::BlankBias;
use super::search::{Outcome, search_with};
use crate::position::{Position, length, reversed, runs};

/// The score that makes a board `e` times less likely to be the teacher's.
const UNIT: f32 = 64.0;

const EPISODES_PER_UPDATE: usize = 32;
const LONGEST_EPISODE: usize = 60;

/// Up to so many times the boards of a round are kept as examples from earlier rounds.
const EXAMPLES_PER_BOARD: usize = 8;

/// The row of [`Learner`]'s tables that all stages share.
const SHARED: usize = STAGES;

/// Adam's first step, which falls to nearly nothing by the end, and the gradient below which its steps shrink.
const RATE: f32 = 0.03;
const EPSILON: f32 = 5.0;

/// The first step from weights that are already good.
const RESUMED_RATE: f32 = 0.012;

/// Pulls each stage's own part of a weight towards zero.
const DECAY: f32 = 0.2;

/// The least rise at each bend in the weight of a distance. A score that flattened far from home would leave a large
/// board unsolved, and small ones teach nothing of that.
const LEAST_RISE: f32 = 0.15;

/// How much to fit.
#[derive(Clone, Debug)]
pub struct Fitting {
    /// The set to make.
    pub kind: Weights,
    /// Whether to go on from the weights that are built in, and not from a rough guess.
    pub resumes: bool,
    /// The seed of all scrambles and choices.
    pub seed: u64,
    /// The sizes to learn on, in turn.
    pub sizes: Vec<Size>,
    /// Rounds of teaching and learning.
    pub rounds: usize,
    /// Boards that the teacher solves in the last round. The number grows to this as the teacher improves.
    pub boards: usize,
    /// The teacher's width.
    pub teacher_width: usize,
    /// The learner's.
    pub width: usize,
    /// Changes to the weights for each board solved.
    pub updates_per_board: usize,
}

/// A position, and the teacher's solution of it.
struct Example {
    start: Position,
    moves: Vec<Move>,
}

/// Weights, with the moments that Adam keeps for them. Each is the sum of a part for its stage and a [`SHARED`] part.
struct Learner {
    kind: Weights,
    weights: Vec<Vec<f32>>,
    first_moments: Vec<Vec<f32>>,
    second_moments: Vec<Vec<f32>>,
    gradient: Vec<Vec<f32>>,
    stream: Stream,
}

/// After each round, gives `report` its number, the teacher's moves over taxicab distance, and the weights as text.
pub fn fit(fitting: &Fitting, mut report: impl FnMut(usize, f64, String)) {
    let budget = Budget::default().with_threads(1);
    let mut learner = Learner::new(fitting);
    let mut examples = Vec::new();
    let mut boards_drawn = 0;
    for round in 1..=fitting.rounds {
        // 1. The teacher solves new boards, with the weights so far.
        let teacher = learner.model();
        let boards = (fitting.boards * round).div_ceil(fitting.rounds);
        let numbers = boards_drawn..boards_drawn + boards;
        boards_drawn += boards;
        let solved: Vec<Example> =
            numbers.filter_map(|number| solve_example(fitting, &teacher, number, &budget)).collect();
        let moves: usize = solved.iter().map(|example| length(&example.moves, fitting.kind.metric())).sum();
        let taxicab: usize = solved.iter().map(|example| example.start.taxicab()).sum();

        // 2. Its solutions, backwards and forwards, take the place of the oldest examples.
        examples.drain(..examples.len().saturating_sub(EXAMPLES_PER_BOARD * boards));
        for example in solved {
            examples.push(Example { start: example.start.inverse(), moves: reversed(&example.moves) });
            examples.push(example);
        }
        if examples.is_empty() {
            continue;
        }

        // 3. The learner trains on them.
        let first_rate = if fitting.resumes { RESUMED_RATE } else { RATE };
        let rate = first_rate * (1.05 - round as f32 / fitting.rounds as f32);
        for _ in 0..boards * fitting.updates_per_board {
            let model = learner.model();
            for _ in 0..EPISODES_PER_UPDATE {
                let example = &examples[learner.stream.below(examples.len())];
                learner.run_episode(&model, example, fitting.width, &budget);
            }
            learner.update(rate);
        }
        report(round, moves as f64 / taxicab as f64, to_text(&learner.model()));
    }
}

fn to_text(model: &Model) -> String {
    let mut text =
        "# Written by the example `fit`: a line of weights for each stage, by the features' numbers.\n".to_owned();
    for stage in &model.weights {
        let weights: Vec<String> = stage.iter().map(i16::to_string).collect();
        writeln!(text, "{}", weights.join(" ")).expect("a string takes any text");
    }
    text
}

/// Scrambles board `number`, and has the teacher solve it.
fn solve_example(fitting: &Fitting, teacher: &Model, number: usize, budget: &Budget) -> Option<Example> {
    let size = fitting.sizes[number % fitting.sizes.len()];
    let goal = Goal::First.board(size).ok()?;
    let board = Scrambler::new(goal.clone(), fitting.seed).unsolved_board(number as u64)?;
    let (mut start, _) = Position::of(&Puzzle::new(&board, &goal).ok()?);
    // Half are solved from the goal, so that examples taught backwards also end with the blank in a corner.
    let passes_over_sizes = number / fitting.sizes.len();
    if passes_over_sizes % 2 == 1 {
        start = start.inverse();
    }
    match search_with(teacher, &start, None, |_, _| fitting.teacher_width, budget) {
        // Moves that stall are still a good way to where they got.
        Outcome::Solved(moves) | Outcome::Stalled(moves) if !moves.is_empty() => {
            Some(Example { start: Position::solved_by(start.shape.size, start.blank, &moves), moves })
        }
        _ => None,
    }
}

impl Learner {
    fn new(&Fitting { kind, resumes, seed, .. }: &Fitting) -> Self {
        let zeros = vec![vec![0.0; kind.count()]; STAGES + 1];
        let mut weights = zeros.clone();
        if resumes {
            split_into_parts(&kind.fitted().weights, &mut weights);
        } else {
            guess(kind.metric(), &mut weights[SHARED]);
        }
        let stream = Stream::new(seed, Purpose::Scramble, [0, 2, 0]);
        Self { kind, weights, first_moments: zeros.clone(), second_moments: zeros.clone(), gradient: zeros, stream }
    }

    /// The weights so far, rounded to integers.
    fn model(&self) -> Model {
        let rounded = |(own, shared): (&f32, &f32)| ((own + shared) * UNIT).round() as i16;
        let stage = |weights: &Vec<f32>| weights.iter().zip(&self.weights[SHARED]).map(rounded).collect();
        Model::new(self.kind, self.weights[..STAGES].iter().map(stage).collect())
    }

    /// Follows an example with a narrow beam, from a random point, until the teacher's board drops out.
    fn run_episode(&mut self, model: &Model, example: &Example, width: usize, budget: &Budget) {
        // Ten more chances go to the example's very start.
        let moves: Vec<&[Move]> = runs(&example.moves, self.kind.metric()).collect();
        let (before, rest) = moves.split_at(self.stream.below(moves.len() + 10).saturating_sub(10));
        let geometry = model.geometry(example.start.shape);
        let mut taught = example.start.after(&before.concat());
        let mut beam = Beam::new(&geometry, model, &taught, None);
        for run in rest.iter().take(LONGEST_EPISODE) {
            taught = taught.after(run);
            beam.advance(width, BlankBias::NONE, budget);
            let cells = geometry.pack(&taught);
            let is_kept = (0..beam.layer.len()).any(|index| beam.board(index) == cells);
            // It learns from the layer that loses the board, and from a third of the others.
            if !is_kept || self.stream.below(3) == 0 {
                self.add_gradient(&beam, &cells);
            }
            if !is_kept {
                break;
            }
        }
    }

    /// Adds the gradient for one layer: the features of the teacher's board, less their mean under the softmax. That
    /// mean is taken from a few draws.
    fn add_gradient(&mut self, beam: &Beam<'_>, taught: &[u16]) {
        const DRAWS: usize = 2;
        let Some(lowest) = beam.layer.iter().map(|candidate| candidate.node.score).min() else { return };
        let chance = |score: i32| ((lowest - score) as f32 / UNIT).exp();
        let total: f32 = beam.layer.iter().map(|candidate| chance(candidate.node.score)).sum();
        let geometry = beam.scorer.geometry;
        let gradient = &mut self.gradient[beam.scorer.stage];
        geometry.for_each_feature(taught, |feature| gradient[feature] += 1.0);
        for _ in 0..DRAWS {
            let mut left = total * self.stream.below(1 << 24) as f32 / (1 << 24) as f32;
            let drawn = beam.layer.iter().position(|candidate| {
                left -= chance(candidate.node.score);
                left < 0.0
            });
            // Rounding may leave none drawn.
            let drawn = beam.board(drawn.unwrap_or(0));
            geometry.for_each_feature(drawn, |feature| gradient[feature] -= 1.0 / DRAWS as f32);
        }
    }

    /// Takes one step of Adam, and clears the gradient.
    fn update(&mut self, rate: f32) {
        for feature in 0..self.kind.count() {
            self.gradient[SHARED][feature] = self.gradient[..STAGES].iter().map(|stage| stage[feature]).sum();
        }
        for (row, weights) in self.weights.iter_mut().enumerate() {
            let moments = self.first_moments[row].iter_mut().zip(&mut self.second_moments[row]);
            let with_gradients = weights.iter_mut().zip(&mut self.gradient[row]);
            for ((weight, gradient), (first, second)) in with_gradients.zip(moments) {
                let gradient = std::mem::take(gradient);
                *first += 0.1 * (gradient - *first);
                *second += 0.01 * (gradient * gradient - *second);
                let decay = if row == SHARED { 0.0 } else { DECAY * *weight };
                *weight -= rate * (*first / (second.sqrt() + EPSILON) + decay);
            }
            let least_axis_rise = if row == SHARED { LEAST_RISE } else { 0.0 };
            for (family, least) in [(features::AXIS_STEPS, least_axis_rise), (features::TAXICAB_STEPS, 0.0)] {
                for rise in rises(weights, family) {
                    *rise = rise.max(least);
                }
            }
        }
    }
}

/// The first teacher goes by distance, rather more than linearly, and finishes the far cells first. In multi-tile moves
/// it also brings together the tiles that belong side by side, since those move as one.
fn guess(metric: Metric, weights: &mut [f32]) {
    let scale = if metric == Metric::Multi { 0.4 } else { 1.0 };
    for step in 0..NEAR_STEPS {
        weights[features::TAXICAB_STEPS + step] = scale * (0.8 + 0.15 * step as f32);
        weights[features::AXIS_STEPS + step] = scale * (-0.3 + 0.25 * step as f32);
        weights[features::RETURN_STEPS + step] = 0.6;
    }
    rises(weights, features::AXIS_STEPS).fill(LEAST_RISE);
    if metric == Metric::Multi {
        for along in -BOND_REACH..=BOND_REACH {
            for across in 0..=BOND_REACH {
                weights[features::bond(0, [1 + along, across])] = 0.25 * (along.abs() + across) as f32;
            }
        }
    }
}

/// Takes each weight's mean over the stages as its shared part.
fn split_into_parts(stages: &[Vec<i16>], parts: &mut [Vec<f32>]) {
    for feature in 0..stages[0].len() {
        let weight = |stage: usize| f32::from(stages[stage][feature]) / UNIT;
        parts[SHARED][feature] = (0..STAGES).map(weight).sum::<f32>() / STAGES as f32;
        for stage in 0..STAGES {
            parts[stage][feature] = weight(stage) - parts[SHARED][feature];
        }
    }
}

/// The weights of the bends in a family of steps.
fn rises(weights: &mut [f32], family: usize) -> &mut [f32] {
    &mut weights[family + NEAR_STEPS..family + STEP_KINDS]
}
