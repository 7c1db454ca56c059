//! Solving by a textbook search.

use taquin_core::{Metric, Size};
use taquin_search::textbook::{Algorithm, Failure, Textbook};

use super::{Job, Solver, halt_message};
use crate::{Answer, Status, defaults};

impl Solver {
    pub(super) fn run_textbook(&self, answer: &mut Answer, settings: &Textbook, job: &Job<'_>) {
        let time_limit = self.request.time_limit.or(Some(defaults::SEARCH_TIME));
        let (library, budget) = (self.tables.library(&self.budget), job.budget.clone().with_time_limit(time_limit));
        let estimate = self.estimate.as_ref().map(|estimate| &*estimate.0 as _);
        let (moves, cost) = settings.search(job.puzzle, job.goal, estimate, library, &budget);
        // Nothing is known of a user's heuristic, so a search that it guides proves nothing.
        let is_guided = estimate.is_some() && settings.algorithm != Algorithm::Bfs;
        answer.may_be_optimal = settings.is_admissible() && !is_guided && answer.metric == Metric::Single;
        (answer.nodes, answer.cost) = (Some(cost.generated), Some(Box::new(cost)));
        answer.cut_short = matches!(moves, Err(Failure::Halted(_)));
        let better = better_method(settings.algorithm, job.puzzle.size());
        match moves {
            Ok(moves) => {
                answer.lower_bound = if answer.may_be_optimal { Some(moves.len() as u64) } else { answer.lower_bound };
                answer.moves = Some(moves);
            }
            Err(Failure::Halted(halt)) => {
                answer.fail(Status::Limit, format!("{}, or {better}", halt_message(halt, time_limit)))
            }
            Err(Failure::OutOfMemory) => {
                answer.fail_for_memory(format!("it has filled its memory; raise --memory, or {better}"))
            }
            Err(failure @ Failure::NoTables) => answer.fail_for_memory(failure),
            Err(failure) => answer.fail(Status::Invalid, failure),
        }
    }
}

fn better_method(algorithm: Algorithm, size: Size) -> &'static str {
    match algorithm {
        Algorithm::Greedy => "use --method auto, which finds a short solution of any board",
        _ if size.cells() > 25 => "use --method auto, which finds a short solution of any board",
        _ => "use --method optimal, which is far faster and needs little memory",
    }
}
