//! Solving by the search for shortest solutions.

use taquin_core::Game;
use taquin_search::{MAX_LISTED, SearchOptions, TableStore, shortest, variant};

use super::job::Job;
use crate::answer::{AllShortest, Answer};
use crate::defaults;
use crate::error::{Error, Stop, Unfinished};
use crate::request::{Method, require_every_method};

pub(super) fn run(job: &Job<'_>, store: &TableStore, answer: &mut Answer) -> Result<(), Error> {
    let metric = job.request.metric;
    let all = job.request.method == Method::AllOptimal;
    let time_limit = job.request.time_limit.or(Some(defaults::SEARCH_TIME));
    let options = SearchOptions { metric, all, boards_ahead: job.boards_ahead, ..SearchOptions::default() };

    let budget = job.budget_for(time_limit);
    let mut proof = match job.game {
        Game::Ordinary(puzzle) => shortest(puzzle, options, store, &budget),
        Game::Variant(variant) => {
            require_every_method()?;
            variant::shortest(variant, options, store, &budget)
        }
    };
    answer.method = "optimal";
    answer.nodes = Some(proof.nodes);
    // A search that is cut short at once may not have passed the bound that needs no search.
    let lower_bound = proof.lower_bound.max(answer.lower_bound.unwrap_or(0));
    answer.lower_bound = Some(lower_bound);
    if let Some(halt) = proof.halt {
        answer.cut_short = true;
        let stop = Stop::new(halt, time_limit);
        return Err(match job.request.costs {
            Some(_) => Unfinished::CostNotProven { lower_bound, stop },
            None => Unfinished::NotProven { lower_bound, metric, stop },
        }
        .into());
    }
    if proof.solutions.is_empty() {
        return Err(Unfinished::OutOfMemory.into());
    }
    if all {
        answer.moves = proof.solutions.first().cloned();
        let listed = if proof.count > MAX_LISTED as u64 { Vec::new() } else { proof.solutions };
        answer.all = Some(AllShortest { count: proof.count, listed });
    } else {
        answer.moves = proof.solutions.pop();
    }
    Ok(())
}
