//! Fits the beam's weights, from nothing but its own solutions of fresh scrambles.
//!
//! A wide beam, the teacher, solves some boards. A narrow one then sets out from points along those solutions, and the
//! weights learn to rank the teacher's board first in each layer, by the gradient of a softmax over the layer. An
//! episode ends when the teacher's board drops out. Solutions are also taught backwards, which shows the narrow beam
//! good paths that the score did not choose. Each round's weights make the next round's teacher.

use std::fmt::Write;

use taquin_core::random::{Purpose, Stream};
use taquin_core::{Budget, Goal, Move, Puzzle, Scrambler, Size};

use super::features::{self, NEAR_STEPS, STAGES, STEP_KINDS};
use super::geometry::Geometry;
use super::layer::Beam;
use super::model::Model;
use super::score::BlankBias;
use super::{Reached, search_with};
use crate::position::{Position, reversed};

/// The score that makes a board `e` times less likely to be the teacher's.
const UNIT: f32 = 64.0;

const EPISODES_PER_UPDATE: usize = 32;
const LONGEST_EPISODE: usize = 60;

/// Adam's first step, which falls to nearly nothing by the end, and the gradient below which its steps shrink.
const RATE: f32 = 0.03;
const EPSILON: f32 = 5.0;

/// Pulls each stage's own part of a weight towards zero.
const DECAY: f32 = 0.2;

/// The least rise at each bend in the weight of a distance. A score that flattened far from home would leave a large
/// board unsolved, and small ones teach nothing of that.
const LEAST_RISE: f32 = 0.15;

/// How much to fit.
#[derive(Clone, Debug)]
pub struct Fitting {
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

struct Lesson {
    start: Position,
    moves: Vec<Move>,
}

/// Weights, with the moments that Adam keeps for them. Each is the sum of a part for its stage and a shared part, which
/// is the last row.
struct Learner {
    weights: Vec<Vec<f32>>,
    means: Vec<Vec<f32>>,
    squares: Vec<Vec<f32>>,
    gradient: Vec<Vec<f32>>,
    stream: Stream,
}

/// Returns the weights as the text of `weights.txt`. `report` is told each round's moves over taxicab distance.
pub fn fit(fitting: &Fitting, mut report: impl FnMut(usize, f64)) -> String {
    let (budget, mut learner) = (Budget::default().with_threads(1), Learner::new(fitting.seed));
    let (mut lessons, mut solved) = (Vec::new(), 0);
    for round in 1..=fitting.rounds {
        let (model, boards) = (learner.model(), (fitting.boards * round).div_ceil(fitting.rounds));
        lessons.drain(..lessons.len().saturating_sub(8 * boards));
        let fresh: Vec<Lesson> =
            (solved..solved + boards).filter_map(|number| teach(fitting, &model, number, &budget)).collect();
        let (moves, taxicab) =
            fresh.iter().fold((0, 0), |sums, lesson| (sums.0 + lesson.moves.len(), sums.1 + lesson.start.taxicab()));
        report(round, moves as f64 / taxicab as f64);
        for lesson in fresh {
            lessons.extend([Lesson { start: lesson.start.inverse(), moves: reversed(&lesson.moves) }, lesson]);
        }
        solved += boards;
        for _ in (0..boards * fitting.updates_per_board).filter(|_| !lessons.is_empty()) {
            let model = learner.model();
            for _ in 0..EPISODES_PER_UPDATE {
                let lesson = &lessons[learner.stream.below(lessons.len())];
                learner.episode(&model, lesson, fitting.width, &budget);
            }
            learner.update(RATE * (1.05 - round as f32 / fitting.rounds as f32));
        }
    }
    let mut text =
        "# Written by the example `fit`: a line of weights for each stage, by the features' numbers.\n".to_owned();
    for stage in learner.model().weights {
        let weights: Vec<String> = stage.iter().map(i16::to_string).collect();
        writeln!(text, "{}", weights.join(" ")).expect("a string takes any text");
    }
    text
}

fn teach(fitting: &Fitting, model: &Model, number: usize, budget: &Budget) -> Option<Lesson> {
    let (size, turn) = (fitting.sizes[number % fitting.sizes.len()], number / fitting.sizes.len());
    let goal = Goal::First.board(size).ok()?;
    let board = Scrambler::new(goal.clone(), fitting.seed).unsolved_board(number as u64)?;
    let start = Position::of(&Puzzle::new(&board, &goal).ok()?).0;
    // Half are solved from the goal, so that lessons taught backwards also end with the blank in a corner.
    let start = if turn.is_multiple_of(2) { start } else { start.inverse() };
    match search_with(model, &start, usize::MAX, |_, _| fitting.teacher_width, budget) {
        // Moves that stall are still a good way to where they got.
        Reached::Goal(moves) | Reached::Stall(moves) if !moves.is_empty() => {
            Some(Lesson { start: Position::solved_by(start.shape.size, start.blank, &moves), moves })
        }
        _ => None,
    }
}

impl Learner {
    fn new(seed: u64) -> Self {
        let zeros = vec![vec![0.0; *features::COUNT]; STAGES + 1];
        let mut weights = zeros.clone();
        // The first teacher goes by distance, rather more than linearly, and finishes the far cells first.
        for step in 0..NEAR_STEPS {
            weights[STAGES][features::TAXICAB_STEPS + step] = 0.8 + 0.15 * step as f32;
            weights[STAGES][features::AXIS_STEPS + step] = -0.3 + 0.25 * step as f32;
            weights[STAGES][features::RETURN_STEPS + step] = 0.6;
        }
        weights[STAGES][features::AXIS_STEPS..][NEAR_STEPS..STEP_KINDS].fill(LEAST_RISE);
        let stream = Stream::new(seed, Purpose::Scramble, [0, 2, 0]);
        Self { weights, means: zeros.clone(), squares: zeros.clone(), gradient: zeros, stream }
    }

    fn model(&self) -> Model {
        let whole = |(own, shared): (&f32, &f32)| ((own + shared) * UNIT).round() as i16;
        let stage = |weights: &Vec<f32>| weights.iter().zip(&self.weights[STAGES]).map(whole).collect();
        Model::new(self.weights[..STAGES].iter().map(stage).collect())
    }

    fn episode(&mut self, model: &Model, lesson: &Lesson, width: usize, budget: &Budget) {
        let (before, rest) = lesson.moves.split_at(self.stream.below(lesson.moves.len() + 10).saturating_sub(10));
        let (geometry, mut taught) = (Geometry::new(lesson.start.shape), lesson.start.after(before));
        let mut beam = Beam::new(&geometry, model, &taught, usize::MAX);
        for &step in rest.iter().take(LONGEST_EPISODE) {
            taught.slide(step);
            beam.advance(width, BlankBias::default(), budget);
            let cells = geometry.pack(&taught);
            let is_kept = (0..beam.layer.len()).any(|index| beam.board(index) == cells);
            if !is_kept || self.stream.below(3) == 0 {
                self.learn(&beam, &cells);
            }
            if !is_kept {
                break;
            }
        }
    }

    /// Adds the gradient for one layer, with the softmax's mean taken from a few draws.
    fn learn(&mut self, beam: &Beam<'_>, taught: &[u16]) {
        const DRAWS: usize = 2;
        let Some(lowest) = beam.layer.iter().map(|candidate| candidate.node.score).min() else { return };
        let chance = |score: i32| ((lowest - score) as f32 / UNIT).exp();
        let total: f32 = beam.layer.iter().map(|candidate| chance(candidate.node.score)).sum();
        let (geometry, gradient) = (beam.scorer.geometry, &mut self.gradient[beam.scorer.stage]);
        geometry.features(taught, |feature| gradient[feature] += 1.0);
        for _ in 0..DRAWS {
            let mut left = total * self.stream.below(1 << 24) as f32 / (1 << 24) as f32;
            let drawn = beam.layer.iter().position(|candidate| {
                left -= chance(candidate.node.score);
                left < 0.0
            });
            geometry.features(beam.board(drawn.unwrap_or(0)), |feature| gradient[feature] -= 1.0 / DRAWS as f32);
        }
    }

    fn update(&mut self, rate: f32) {
        for feature in 0..*features::COUNT {
            self.gradient[STAGES][feature] = self.gradient[..STAGES].iter().map(|stage| stage[feature]).sum();
        }
        for stage in 0..=STAGES {
            let moments = self.means[stage].iter_mut().zip(&mut self.squares[stage]);
            for ((weight, gradient), (mean, square)) in
                self.weights[stage].iter_mut().zip(&mut self.gradient[stage]).zip(moments)
            {
                let gradient = std::mem::take(gradient);
                *mean += 0.1 * (gradient - *mean);
                *square += 0.01 * (gradient * gradient - *square);
                *weight -=
                    rate * (*mean / (square.sqrt() + EPSILON) + if stage < STAGES { DECAY * *weight } else { 0.0 });
            }
            let least = if stage == STAGES { LEAST_RISE } else { 0.0 };
            for (family, least) in [(features::AXIS_STEPS, least), (features::TAXICAB_STEPS, 0.0)] {
                self.weights[stage][family..][NEAR_STEPS..STEP_KINDS]
                    .iter_mut()
                    .for_each(|rise| *rise = rise.max(least));
            }
        }
    }
}
