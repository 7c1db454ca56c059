//! Exact answers, from the equations of every state of a chain.

use taquin_chain::{Chain, MemoryState, WhenStuck};
use taquin_core::{Board, Budget, Halt, Size};

use super::amount::Amount;
use super::answer::{Analysis, ByBoard};
use super::curves::{self, Curves};
use super::error::AnalysisError;
use super::graph::Graph;
use super::hitting::{HittingTimes, sure_means};
use super::limits::{BYTES_PER_STATE, MAX_MEMORY_STATES};
use super::orders::TileOrders;
use super::question::Question;
use super::relaxation;
use super::stationary::Stationary;
use super::vectors::dot;

/// How a chain behaves if it runs on through the goal for ever.
struct LongRun {
    /// Each board's share of the steps.
    shares: Vec<f64>,
    residual: f64,
    relaxation_time: Option<f64>,
}

/// A chain's boards, with their energies unless it is the walk, and its transitions, if they fit in memory.
fn list_states(
    question: &Question,
    goal: &Board,
    budget: &Budget,
) -> Result<(TileOrders, Vec<f64>, Graph), AnalysisError> {
    let chain = &question.chain;
    let automaton = MemoryState::automaton(chain, goal, MAX_MEMORY_STATES)?.ok_or(AnalysisError::LongHistory)?;
    let orders = TileOrders::new(goal);
    let states = (automaton.len() * orders.count()) as u64;
    if states * BYTES_PER_STATE > question.memory {
        return Err(AnalysisError::Memory { states });
    }
    let energies = if chain.metropolis().is_some() { orders.energies(&chain.energy(), budget)? } else { Vec::new() };
    let graph = Graph::new(chain, goal, &automaton, &orders, &energies);
    Ok((orders, energies, graph))
}

pub(super) fn mean_steps(question: &Question, goal: &Board, budget: &Budget) -> Result<f64, AnalysisError> {
    let (_, _, graph) = list_states(question, goal, budget)?;
    let boards = graph.cells * graph.orders;
    Ok(sure_means(&graph, budget)?[..boards].iter().sum::<f64>() / (boards - 1) as f64)
}

pub(super) fn fill(
    question: &Question,
    goal: &Board,
    analysis: &mut Analysis,
    budget: &Budget,
) -> Result<(), AnalysisError> {
    let chain = &question.chain;

    // 1. List the states and their transitions.
    let (orders, energies, graph) = list_states(question, goal, budget)?;

    // 2. Solve for the times to the goal and for the long run, which do not depend on each other.
    let restarts = matches!(chain, Chain::Walk(walk) if walk.when_stuck == WhenStuck::Restart);
    let (times, long_run) = side_by_side(
        budget,
        || HittingTimes::new(&graph, restarts, budget),
        || long_run(&graph, chain, goal.size(), &energies, budget),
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
        analysis.mean_energy = (!energies.is_empty()).then(|| dot(shares, &energies));
        analysis.relaxation_time = *relaxation_time;
        analysis.residual = Some(times.residual.max(*residual));
    }
    let shares = long_run.map(|long_run| long_run.shares);

    // 4. Follow the distribution step by step, unless it would be far from settled at the horizon.
    let horizon = question.horizon.unwrap_or_else(|| curves::default_horizon(&graph));
    let is_in_reach =
        question.horizon.is_some() || analysis.relaxation_time.is_none_or(|time| 4.0 * time < horizon as f64);
    let mean = Some(analysis.mean_steps.to_f64()).filter(|mean| mean.is_finite() && analysis.mean_try_steps.is_none());
    let stationary = shares.as_deref().filter(|_| analysis.relaxation_time.is_some());
    if horizon > 0 && is_in_reach {
        let curves = Curves::new(&graph, start_index, horizon, budget);
        let (survival, mixing) = side_by_side(
            budget,
            || mean.map(|mean| curves.survival(mean)),
            || stationary.map(|shares| curves.mixing(shares)),
        );
        survival.into_iter().for_each(|survival| survival.fill(analysis));
        mixing.into_iter().for_each(|mixing| mixing.fill(analysis));
        if budget.cancel().is_cancelled() {
            return Err(AnalysisError::Halted(Halt::Interrupted));
        }
    } else if mean.is_some() || stationary.is_some() {
        analysis.horizon = Some(horizon);
    }
    analysis.by_board = Some(ByBoard { orders, mean_steps: times.mean, shares });
    Ok(())
}

/// `None` if the chain has no one stationary distribution over its boards.
fn long_run(
    graph: &Graph,
    chain: &Chain,
    size: Size,
    energies: &[f64],
    budget: &Budget,
) -> Result<Option<LongRun>, AnalysisError> {
    let Some(stationary) = Stationary::new(graph, chain, size, energies, budget)? else { return Ok(None) };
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
