//! A beam from a variant's start and, where its goal is one board, another back from there.

use taquin_core::{Budget, Metric, Move, Moves, Variant, on_threads};

use super::beam::{self, Score, Task, Trail};
use crate::tasks::TaskQueue;

/// The variant, and any that leads back from its goal, each with its score.
pub(super) struct Ends(Vec<(Variant, Score)>);

impl Ends {
    pub fn new(variant: Variant) -> Self {
        let backward = reversed_task(&variant);
        let with_score = |start: Variant| {
            let score = Score::new(&start);
            (start, score)
        };
        Self([variant].into_iter().chain(backward).map(with_score).collect())
    }

    /// Runs the beams side by side. Returns their trails, the forward one first, and the solutions that those suggest,
    /// which must be checked.
    pub fn search(&self, task: Task, budget: &Budget) -> (Vec<Trail>, Vec<Moves>) {
        let mut trails: Vec<Option<Trail>> = self.0.iter().map(|_| None).collect();
        let queue = TaskQueue::new(self.0.iter().zip(&mut trails));
        on_threads(budget.threads().min(self.0.len()), || {
            while let Some(((start, score), trail)) = queue.next() {
                *trail = Some(beam::search(start, score, task, budget));
            }
        });
        let trails: Vec<Trail> = trails.into_iter().flatten().collect();
        let mut found = Vec::from_iter(trails[0].solution());
        if let [forward, backward] = &trails[..] {
            found.extend(backward.solution().map(|moves| moves.iter().rev().map(Move::opposite).collect::<Moves>()));
            found.extend(forward.joined(backward));
        }
        (trails, found)
    }
}

/// Seconds of one core for each board that a beam keeps.
pub(super) fn seconds_per_board(variant: &Variant, metric: Metric) -> f64 {
    let size = variant.size();
    let children = if metric == Metric::Single { 2.0 } else { (size.width() + size.height()) as f64 / 2.0 };
    (50.0 + 25.0 * children + 0.2 * size.cells() as f64) * 1e-9
}

/// The task of going from the goal to the start, if the goal is one board.
fn reversed_task(variant: &Variant) -> Option<Variant> {
    variant.blank_home()?;
    let [supply, demand] = variant.supply_and_demand();
    let mut spare = (0..supply.len()).filter(|&kind| supply[kind] > demand[kind]);
    let filler = spare.next().unwrap_or(0) as u32;
    let goal = variant.wanted().iter().map(|&kind| if kind == Variant::ANY { filler } else { kind }).collect();
    spare.next().is_none().then(|| variant.rearranged(goal, variant.kinds().to_vec()))
}
