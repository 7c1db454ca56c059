//! Exact answers, from the equations of every state of a chain.

use taquin_chain::{Chain, MemoryState, WhenStuck};
use taquin_core::{Board, Budget};

use super::amount::Amount;
use super::answer::{Analysis, ByBoard};
use super::error::AnalysisError;
use super::graph::Graph;
use super::hitting::HittingTimes;
use super::limits::{BYTES_PER_STATE, MAX_MEMORY_STATES};
use super::orders::TileOrders;
use super::question::Question;
use super::relaxation;
use super::stationary::Stationary;

/// How a chain behaves if it runs on through the goal for ever.
struct LongRun {
    /// Each board's share of the steps.
    shares: Vec<f64>,
    residual: f64,
    relaxation_time: Option<f64>,
}

pub(super) fn fill(
    question: &Question,
    goal: &Board,
    analysis: &mut Analysis,
    budget: &Budget,
) -> Result<(), AnalysisError> {
    let chain = &question.chain;

    // 1. List the states and their transitions, if they fit in memory.
    let automaton = MemoryState::automaton(chain, goal, MAX_MEMORY_STATES)?.ok_or(AnalysisError::LongHistory)?;
    let orders = TileOrders::new(goal);
    let states = (automaton.len() * orders.count()) as u64;
    if states * BYTES_PER_STATE > question.memory {
        return Err(AnalysisError::Memory { states });
    }
    let graph = Graph::new(chain, goal, &automaton, &orders)?;

    // 2. Solve for the times to the goal and for the long run, which do not depend on each other.
    let restarts = matches!(chain, Chain::Walk(walk) if walk.when_stuck == WhenStuck::Restart);
    let (times, long_run) = side_by_side(
        budget,
        || HittingTimes::new(&graph, restarts, budget),
        || long_run(&graph, chain, goal, &orders, budget),
    );
    let times = times?;
    let long_run = match long_run {
        // A chain that is nearly periodic may have a mean time that can be found, and shares that cannot.
        Err(AnalysisError::IllConditioned) => None,
        other => other?,
    };

    // 3. Give the answers.
    let start_index = question.start.as_ref().map(|start| start.blank() * orders.count() + orders.rank_of(start));
    let goal_index = goal.blank() * orders.count();
    times.fill(analysis, start_index, goal_index);
    if let Some(LongRun { shares, residual, relaxation_time }) = &long_run {
        analysis.return_time.get_or_insert(Amount::from(1.0 / shares[goal_index]));
        analysis.stationary_blank = Some(shares.chunks(orders.count()).map(|cell| cell.iter().sum()).collect());
        analysis.relaxation_time = *relaxation_time;
        analysis.residual = Some(times.residual.max(*residual));
    }
    let shares = long_run.map(|long_run| long_run.shares);
    analysis.by_board = Some(ByBoard { orders, mean_steps: times.mean, shares });
    Ok(())
}

/// `None` if the chain has no one stationary distribution over its boards.
fn long_run(
    graph: &Graph,
    chain: &Chain,
    goal: &Board,
    orders: &TileOrders,
    budget: &Budget,
) -> Result<Option<LongRun>, AnalysisError> {
    let Some(stationary) = Stationary::new(graph, chain, goal, orders, budget)? else { return Ok(None) };
    let relaxation_time = relaxation::time(graph, &stationary, budget)?;
    Ok(Some(LongRun { shares: stationary.by_board(graph), residual: stationary.residual, relaxation_time }))
}

/// Does two things, on two threads if the budget has them and the system grants one.
fn side_by_side<A, B: Send>(budget: &Budget, first: impl FnOnce() -> A, second: impl Fn() -> B + Sync) -> (A, B) {
    std::thread::scope(|scope| {
        let thread =
            if budget.threads() > 1 { std::thread::Builder::new().spawn_scoped(scope, &second).ok() } else { None };
        let first_result = first();
        let second_result = match thread {
            Some(thread) => thread.join().expect("no solver panicked"),
            None => second(),
        };
        (first_result, second_result)
    })
}
