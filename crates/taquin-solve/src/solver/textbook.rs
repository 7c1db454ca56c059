//! Solving by a textbook search.

use taquin_core::{Game, Metric};
use taquin_search::textbook::{self, Algorithm, Failure, Textbook};
use taquin_search::{PROVABLE_CELLS, TableStore};

use super::job::{Job, OwnHeuristic};
use crate::answer::Answer;
use crate::defaults;
use crate::error::{Error, Remedy, Stop, Unfinished};
use crate::request::require_every_method;

pub(super) fn run(
    job: &Job<'_>,
    search: &Textbook,
    own_heuristic: Option<&OwnHeuristic>,
    store: &TableStore,
    answer: &mut Answer,
) -> Result<(), Error> {
    require_every_method()?;
    let time_limit = job.request.time_limit.or(Some(defaults::SEARCH_TIME));
    let estimate = own_heuristic.map(|estimate| estimate as _);
    let budget = &job.budget_for(time_limit);
    let (moves, cost) = match job.game {
        Game::Ordinary(puzzle) => textbook::search(search, puzzle, &puzzle.solved(job.board), estimate, store, budget),
        Game::Variant(variant) => textbook::search_variant(search, variant, estimate, store, budget),
    };

    // Nothing is known of a user's heuristic, so a search that it guides proves nothing.
    let is_guided_by_user = own_heuristic.is_some() && search.algorithm.is_informed();
    let seeks_what_counts =
        if answer.has_costs { search.algorithm.heeds_costs() } else { answer.metric == Metric::Single };
    answer.may_be_optimal = search.is_admissible() && !is_guided_by_user && seeks_what_counts;
    answer.nodes = Some(cost.generated);
    answer.cost = Some(Box::new(cost));
    answer.cut_short = matches!(moves, Err(Failure::Halted(_)));

    let moves = moves.map_err(|failure| match failure {
        Failure::Halted(halt) => Error::from(Stop::new(halt, time_limit)).with_remedy(better_method(job, search)),
        Failure::OutOfMemory => Error::from(Unfinished::OutOfMemory).with_remedy(better_method(job, search)),
        _ => failure.into(),
    })?;
    if answer.may_be_optimal {
        answer.lower_bound = Some(job.game.cost_of(&moves).unwrap_or(moves.len() as u64));
    }
    answer.moves = Some(moves);
    Ok(())
}

/// The method that gives what this search was after, in far less time and memory.
fn better_method(job: &Job<'_>, search: &Textbook) -> Remedy {
    let is_proof_in_reach =
        !matches!(search.algorithm, Algorithm::Greedy | Algorithm::Dfs) && job.board.size().cells() <= PROVABLE_CELLS;
    Remedy::choose("method", [if is_proof_in_reach { "optimal" } else { "auto" }])
}
