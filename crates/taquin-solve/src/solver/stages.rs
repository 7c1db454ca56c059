//! Solving in stages, each by the request's own method.

use taquin_core::{Game, Moves, Variant};
use taquin_search::TableStore;

use super::job::Job;
use super::{improve, optimal};
use crate::answer::Answer;
use crate::error::Error;
use crate::request::{Limit, Method, Request, require_every_method};
use crate::stages::{Stage, Staged, Stages};

pub(super) fn run(job: &Job<'_>, stages: Stages, store: &TableStore, answer: &mut Answer) -> Result<(), Error> {
    require_every_method()?;
    let whole = Variant::new(job.board, job.goal, job.request.costs.as_ref())?;
    let plan = stages.of(&whole);
    let count = plan.len() as u32;
    let mut staged = Staged::new(whole);
    let budget = &job.budget_for(job.request.time_limit.or(None));
    let mut moves = Moves::new();

    for (stages_left, (name, rest)) in (1..=count).rev().zip(plan) {
        // The first stages are the largest, so each gets twice an even share of the time that is left.
        let time_limit = match (job.request.time_limit, budget.time_left()) {
            (Limit::At(_), Some(left)) if job.request.method != Method::Optimal => {
                Limit::At(left * 2 / (stages_left + 1))
            }
            (limit, _) => limit,
        };
        let request = &Request { time_limit, ..job.request.clone() };
        let variant = staged.stage(&rest);
        let game = &Game::Variant(Box::new(variant));
        let stage = Job { request, game, budget, effort: job.effort / count, on_better: None, ..*job };
        let mut part = Answer::pending(request);
        if request.method == Method::Optimal {
            optimal::run(&stage, store, &mut part)
        } else {
            improve::run(&stage, None, store, &mut part)
        }
        .map_err(|error| error.at(&name))?;

        answer.nodes = Some(answer.nodes.unwrap_or(0) + part.nodes.unwrap_or(0));
        answer.cut_short |= part.cut_short;
        if answer.stages.is_empty() {
            // Every solution does the first stage too.
            answer.lower_bound = answer.lower_bound.max(part.lower_bound);
        }
        part.add_cost(game);
        let stage =
            Stage { name, cost: part.total_cost, is_optimal: part.is_optimal(), moves: part.moves.unwrap_or_default() };
        staged.finish(&stage.moves, &rest);
        moves.extend(&stage.moves);
        answer.stages.push(stage);
    }
    answer.moves = Some(moves);
    Ok(())
}
