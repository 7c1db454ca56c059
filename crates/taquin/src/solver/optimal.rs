//! Solving by the search for shortest solutions.

use taquin_core::Metric;
use taquin_search::{MAX_LISTED, Quest, shortest};

use super::{Job, Solver, halt_message};
use crate::{AllShortest, Answer, Method, Status, defaults};

impl Solver {
    pub(super) fn run_optimal(&self, answer: &mut Answer, job: &Job<'_>) {
        let (request, all) = (&self.request, self.request.method == Method::AllOptimal);
        let time_limit = request.time_limit.or(Some(defaults::SEARCH_TIME));
        let quest = Quest { metric: request.metric, all, boards_ahead: job.boards_ahead, ..Quest::default() };
        let budget = job.budget.clone().with_time_limit(time_limit);
        let mut proof = shortest(job.puzzle, quest, self.tables.library(&self.budget), &budget);
        (answer.method, answer.nodes) = ("optimal", Some(proof.nodes));
        answer.lower_bound = Some(proof.lower_bound);
        answer.cut_short = proof.halt.is_some();
        if let Some(halt) = proof.halt {
            let message = format!(
                "no solution has under {} {}-tile moves; {}",
                proof.lower_bound,
                if request.metric == Metric::Multi { "multi" } else { "single" },
                halt_message(halt, time_limit)
            );
            answer.fail(Status::Limit, message);
        } else if all {
            answer.moves = proof.solutions.first().cloned();
            let listed = if proof.count > MAX_LISTED as u64 { Vec::new() } else { proof.solutions };
            answer.all = Some(AllShortest { count: proof.count, listed });
        } else {
            answer.moves = proof.solutions.pop();
        }
    }
}
