//! How long a chain takes to reach the goal, and whether it does.

use taquin_core::Budget;

use super::answer::Analysis;
use super::error::AnalysisError;
use super::graph::Graph;
use super::system::LinearSystem;

/// The answers for each board, for a chain that begins there and so remembers nothing.
pub(super) struct HittingTimes {
    pub mean: Vec<f64>,
    mean_square: Vec<f64>,
    solve_chance: Vec<f64>,
    /// For a chain that can stick: the chance that a try does, and its mean steps.
    sticking: Option<[Vec<f64>; 2]>,
    pub residual: f64,
}

fn not(set: &[bool]) -> Vec<bool> {
    set.iter().map(|member| !member).collect()
}

fn and(a: &[bool], b: &[bool]) -> Vec<bool> {
    a.iter().zip(b).map(|(a, b)| a & b).collect()
}

/// Where the chain stands in relation to a set of ends.
struct Reach {
    /// The states from which it may come to an end before the goal.
    may: Vec<bool>,
    /// Those from which it is sure to.
    must: Vec<bool>,
}

/// Poses the first-step equations of a chain that stops at the goal, and keeps their worst residual.
struct Equations<'a> {
    graph: &'a Graph,
    /// The states that are not the goal.
    open: Vec<bool>,
    residual: f64,
    budget: &'a Budget,
}

impl Equations<'_> {
    /// Solves `x = b + P x` on the `unknown` states. With no guess, the solution is summed as a series.
    fn solve(&mut self, unknown: &[bool], b: &[f64], guess: Option<Vec<f64>>) -> Result<Vec<f64>, AnalysisError> {
        let system = LinearSystem::new(self.graph, unknown, self.budget);
        let (x, residual) = match guess {
            Some(guess) => system.solve(b, guess, |state| b[state].max(1.0))?,
            None => system.sum_series(b)?,
        };
        self.residual = self.residual.max(residual);
        Ok(x)
    }

    fn reach(&self, ends: &[bool]) -> Reach {
        let may = self.graph.reaching(ends.to_vec(), &self.open);
        // An end is certain unless the chain can first come to a state from which there is none.
        let must = not(&self.graph.reaching(not(&may), &not(ends)));
        Reach { may, must }
    }

    /// The chance of coming to an end. If it `may_be_tiny`, it is summed as a series, which keeps its digits.
    fn chance(&mut self, Reach { may, must }: &Reach, may_be_tiny: bool) -> Result<Vec<f64>, AnalysisError> {
        let sure: Vec<f64> = must.iter().map(|&must| f64::from(must)).collect();
        let mut first_step = vec![0.0; sure.len()];
        for (node, block) in first_step.chunks_mut(self.graph.orders).enumerate() {
            self.graph.drift(node, &sure, block);
        }
        let guess = if may_be_tiny { None } else { Some(vec![0.0; sure.len()]) };
        let unsure = self.solve(&and(may, &not(must)), &first_step, guess)?;
        Ok(sure.iter().zip(unsure).map(|(sure, unsure)| (sure + unsure).clamp(0.0, 1.0)).collect())
    }

    /// The mean and the mean square of the steps to `ends`: infinite but from the states that `must` come there.
    fn moments(&mut self, ends: &[bool], must: &[bool]) -> Result<[Vec<f64>; 2], AnalysisError> {
        let unknown = and(must, &not(ends));
        let mean = self.solve(&unknown, &vec![1.0; ends.len()], Some(vec![0.0; ends.len()]))?;
        // Times that are nearly exponential have a mean square of twice the mean times the usual mean.
        let usual = mean.iter().sum::<f64>() / mean.len() as f64;
        let guess = mean.iter().map(|mean| 2.0 * usual * mean).collect();
        // With `T = 1 + T'`, the mean of `T²` is that of `T'²`, plus twice the mean of `T`, minus 1.
        let square_terms: Vec<f64> = mean.iter().map(|mean| 2.0 * mean - 1.0).collect();
        let square = self.solve(&unknown, &square_terms, Some(guess))?;
        Ok([mean, square].map(|moment| {
            moment.into_iter().zip(must).map(|(value, &must)| if must { value } else { f64::INFINITY }).collect()
        }))
    }
}

/// The mean steps from each state, of a chain that is sure to reach the goal.
pub(super) fn sure_means(graph: &Graph, budget: &Budget) -> Result<Vec<f64>, AnalysisError> {
    let open = not(&graph.set(graph.goals()));
    let mut equations = Equations { graph, open: open.clone(), residual: 0.0, budget };
    equations.solve(&open, &vec![1.0; open.len()], Some(vec![0.0; open.len()]))
}

impl HittingTimes {
    /// With `restarts`, a try that sticks is followed by another from the same board.
    pub fn new(graph: &Graph, restarts: bool, budget: &Budget) -> Result<Self, AnalysisError> {
        let goals = graph.set(graph.goals());
        let open = not(&goals);
        let stuck =
            (0..graph.nodes.len()).filter(|&node| graph.nodes[node].is_stuck).flat_map(|node| graph.block(node));
        let stuck = and(&graph.set(stuck), &open);
        let mut equations = Equations { graph, open, residual: 0.0, budget };

        let can_stick = stuck.contains(&true);

        // 1. The chance of reaching the goal, and the time to it where that is certain.
        let solved = equations.reach(&goals);
        let solve_chance = equations.chance(&solved, can_stick)?;
        let [mut mean, mut mean_square] = equations.moments(&goals, &solved.must)?;

        // 2. For a chain that can stick: the chance of that, and the time until a try ends either way.
        let mut sticking = None;
        if can_stick {
            let stuck_chance = equations.chance(&equations.reach(&stuck), false)?;
            let ends = not(&and(&equations.open, &not(&stuck)));
            let must_end = equations.reach(&ends).must;
            let [steps, square] = equations.moments(&ends, &must_end)?;
            if restarts {
                // A trial is one try and, if that sticks, a whole trial again. The mean square needs `wasted`: the
                // mean of a try's steps, with those of a try that is solved counted as 0.
                let wasted = equations.solve(&not(&ends), &stuck_chance, Some(vec![0.0; steps.len()]))?;
                for state in (0..mean.len()).filter(|&state| solve_chance[state] > 0.0 && must_end[state]) {
                    mean[state] = steps[state] / solve_chance[state];
                    mean_square[state] = (square[state] + 2.0 * wasted[state] * mean[state]) / solve_chance[state];
                }
            }
            sticking = Some([stuck_chance, steps]);
        }
        // 3. Keep the first nodes, one for each cell, in which a try begins.
        let of_boards = |values: Vec<f64>| values[..graph.cells * graph.orders].to_vec();
        let [mean, mean_square, solve_chance] = [mean, mean_square, solve_chance].map(of_boards);
        Ok(Self {
            mean,
            mean_square,
            solve_chance,
            sticking: sticking.map(|both| both.map(of_boards)),
            residual: equations.residual,
        })
    }

    /// Gives the answers from `start`, or averaged over all boards but the goal.
    pub fn fill(&self, analysis: &mut Analysis, start: Option<usize>, goal: usize) {
        let of = |values: &[f64]| match start {
            Some(start) => values[start],
            None => values[..goal].iter().chain(&values[goal + 1..]).sum::<f64>() / (values.len() - 1) as f64,
        };
        let mean = of(&self.mean);
        analysis.mean_steps = mean.into();
        analysis.sd_steps =
            if mean.is_finite() { Some((of(&self.mean_square) - mean * mean).max(0.0).sqrt()) } else { None };
        analysis.solve_chance = Some(of(&self.solve_chance));
        analysis.stuck_chance = Some(self.sticking.as_ref().map_or(0.0, |[chance, _]| of(chance)));
        analysis.mean_try_steps = self.sticking.as_ref().map(|[_, steps]| of(steps)).filter(|steps| steps.is_finite());
        analysis.residual = Some(self.residual);
    }
}
