//! The plan for a variant: an anytime search, which always has a solution and improves it while its effort lasts.
//!
//! 1. Construct a solution.
//! 2. Try briefly for a proof.
//! 3. Run ever wider beams. Where the ordinary solvers can serve too, try both, and go on with the one that does
//!    better. Where beams go astray, shorten the solution by windows.
//! 4. Spend what is left on a proof, if one may be within reach.

use std::time::Duration;

use taquin_core::{Budget, Metric, Moves, Variant};

use super::improver::Improver;
use super::proof::SECONDS_PER_NODE;
use super::widening::Widening;
use super::windows::shorten_by_windows;
use super::{beam, metric_of_price};
use crate::approximate::{Effort, EffortMeter, Shortfall, share_of_time};
use crate::limits::MAX_PATTERN_CELLS;
use crate::tables::TableStore;
use crate::{Best, Plan};

/// The work of the try at a proof that comes before the beams.
const FIRST_PROOF_WORK: f64 = 5e-4;

/// The work of the beams before a proof that is in reach. They give it a solution to fall back on, so under a time
/// limit they get up to a share of that.
const WORK_BEFORE_PROOF: f64 = 0.01;
const TIMED_WORK_BEFORE_PROOF: f64 = 0.1;
const SHARE_BEFORE_PROOF: f64 = 0.4;

/// Where work is counted, a proof that is in reach gets so many times the effort.
const EFFORTS_FOR_PROOF: f64 = 15.0;

/// A proof is in reach of so many boards, whatever the heuristic.
const BOARDS_IN_REACH: f64 = 5e8;

/// With no tables, a proof can reach about so far, or close a gap of about so many moves.
const BOUND_IN_REACH: u64 = 100;
const GAP_IN_REACH: u64 = 20;

/// The share of the work with which each kind of beam is tried.
const TRIAL_SHARE: f64 = 0.1;

/// A solution of more moves than this may be shortened by windows, once beams have had this share of the work left.
const MIN_MOVES_FOR_WINDOWS: u64 = 150;
const SHARE_BEFORE_WINDOWS: f64 = 0.4;

/// The steps round the wrong tiles of a large board that its beams may use, from the most to be hoped for, and their
/// share of the work.
const MARGINS: [u32; 3] = [4, 2, 1];
const SHARE_OF_DISTURBED: f64 = 0.7;

/// Solves a solvable variant at a low [price](super::price). If a solution is `given`, the result is no dearer than it.
///
/// `on_better` is given the first solution, and each better one as it is found.
pub fn improve(
    variant: &Variant,
    metric: Metric,
    given: Option<Moves>,
    plan: Plan,
    store: &TableStore,
    budget: &Budget,
    on_better: Option<&(dyn Fn(Best) + Sync)>,
) -> Best {
    let variant = &variant.reduced();
    let metric = metric_of_price(variant, metric);
    if let Some(puzzle) = variant.as_puzzle().filter(|_| !variant.has_costs()) {
        return crate::improve(&puzzle, metric, given, plan, store, budget, on_better);
    }
    let effort = match plan {
        Plan::Construct => Effort::Work(Duration::ZERO),
        Plan::Beam(effort) | Plan::Prove(effort, _) => effort,
    };
    let meter = EffortMeter::new(effort, metric, store.working_memory(variant.size().cells(), budget), budget);
    let lower_bound = variant.lower_bound(metric);
    let best = Best { moves: Err(Shortfall::OutOfMemory), method: "construct", lower_bound, nodes: 0 };
    let mut improver = Improver { variant, best, price: u64::MAX, meter, store, on_better };

    if let Some(given) = given {
        improver.offer(given, "given");
    }
    // A small board is constructed in less time than any limit could matter by.
    let is_small = variant.size().cells() <= MAX_PATTERN_CELLS;
    let first_budget = if is_small { budget.clone().without_time_limit() } else { budget.clone() };
    // Past the reach of our beams, any that the ordinary solvers have are all the effort can go to.
    let first_plan = match plan {
        Plan::Beam(_) | Plan::Prove(..) if !beam::serves(variant) => Plan::Beam(effort),
        _ => Plan::Construct,
    };
    if let Err(shortfall) = improver.finish(Moves::new(), first_plan, &first_budget)
        && improver.best.moves.is_err()
    {
        return Best { moves: Err(shortfall), ..improver.best };
    }
    match plan {
        Plan::Construct => {}
        Plan::Beam(_) => shorten(&mut improver, false),
        Plan::Prove(_, boards_ahead) => prove_or_shorten(&mut improver, boards_ahead),
    }
    improver.best
}

fn prove_or_shorten(improver: &mut Improver<'_>, boards_ahead: usize) {
    let variant = improver.variant;
    let is_timed = improver.meter.is_timed();
    let has_tables = variant.size().cells() <= MAX_PATTERN_CELLS;
    if improver.best.lower_bound <= (FIRST_PROOF_WORK / SECONDS_PER_NODE) as u64 {
        improver.prove(Some(FIRST_PROOF_WORK), None);
    }
    if has_tables && is_in_reach(variant) && !improver.is_proven() {
        let effort = improver.meter.work_left();
        let work = if is_timed { TIMED_WORK_BEFORE_PROOF.min(SHARE_BEFORE_PROOF * effort) } else { WORK_BEFORE_PROOF };
        Widening::new(variant).run(improver, work, true);
        return improver.prove((!is_timed).then_some(EFFORTS_FOR_PROOF * effort), Some(boards_ahead));
    }
    shorten(improver, has_tables);
    let is_near_goal = improver.best.lower_bound <= BOUND_IN_REACH;
    if has_tables || is_near_goal || improver.price <= improver.best.lower_bound + GAP_IN_REACH {
        improver.prove((!is_timed).then(|| improver.meter.work_left()), None);
    }
}

/// Whether a proof can be expected in seconds, so that it is sought first.
fn is_in_reach(variant: &Variant) -> bool {
    let [supply, _] = variant.supply_and_demand();
    let mut cells = 0.0;
    let mut boards = 1.0;
    for alike in supply.into_iter().flat_map(|count| 1..=count) {
        cells += 1.0;
        boards *= cells / f64::from(alike);
    }
    let is_thin = variant.size().width().min(variant.size().height()) <= 2;
    boards <= BOARDS_IN_REACH || (cells <= 16.0 && !is_thin)
}

/// Spends the effort on beams, or if they `may_settle` as much of it as gains anything.
fn shorten(improver: &mut Improver<'_>, may_settle: bool) {
    if improver.is_proven() {
        return;
    } else if !beam::serves(improver.variant) {
        return shorten_where_disturbed(improver);
    }
    let mut beams = Widening::new(improver.variant);
    if improver.suits_ordinary_solvers() {
        beams.run(improver, TRIAL_SHARE * improver.meter.work_left(), may_settle);
        if shorten_as_ordinary(improver, TRIAL_SHARE).is_some_and(|price| price < beams.price) {
            shorten_as_ordinary(improver, if may_settle { 0.5 } else { 1.0 });
            return;
        }
    }
    beams.run(improver, TRIAL_SHARE * improver.meter.work_left(), may_settle);
    // Walls can keep beams from the goal, or lead them far astray. Width then buys less than windows do.
    let length = improver.best.moves.as_ref().map_or(0, Moves::len) as u64;
    let least = improver.variant.taxicab();
    let is_astray = improver.variant.has_walls() && length > MIN_MOVES_FOR_WINDOWS && length > 2 * least;
    if is_astray {
        beams.run(improver, SHARE_BEFORE_WINDOWS * improver.meter.work_left(), true);
        shorten_by_windows(improver);
    } else {
        beams.run(improver, f64::INFINITY, may_settle);
    }
}

/// For a board with walls that is too large for a beam: solves just the cells round its wrong tiles, if those are few.
fn shorten_where_disturbed(improver: &mut Improver<'_>) {
    let variant = improver.variant;
    if improver.suits_ordinary_solvers() {
        return;
    }
    let is_wrong = |&cell: &usize| cell == variant.blank() || !variant.accepts(cell, variant.kinds()[cell]);
    let wrong: Vec<u32> = (0..variant.size().cells()).filter(is_wrong).map(|cell| cell as u32).collect();
    let distances = variant.distances_from(&wrong);
    let within = |margin: u32| variant.walled(|cell| distances[cell] > margin);
    let solvable = MARGINS.into_iter().map(within).filter(|part| part.blank_ends().is_ok());
    if let Some(part) = solvable.map(|part| part.reduced()).find(beam::serves) {
        let EffortMeter { metric, budget, .. } = improver.meter;
        let plan = Plan::Beam(spend(&mut improver.meter, SHARE_OF_DISTURBED));
        let best = improve(&part, metric, None, plan, improver.store, &share_of_time(budget, SHARE_OF_DISTURBED), None);
        improver.best.nodes += best.nodes;
        best.moves.into_iter().for_each(|moves| _ = improver.offer(moves, best.method));
    }
}

/// Takes a share of the effort left, for other work to use.
fn spend(meter: &mut EffortMeter<'_>, share: f64) -> Effort {
    let work = share * meter.work_left();
    meter.spend(work);
    if meter.is_timed() { Effort::Time } else { Effort::Work(Duration::from_secs_f64(work)) }
}

/// Gives the ordinary solvers a share of the effort left, and returns the price that they reach.
fn shorten_as_ordinary(improver: &mut Improver<'_>, share: f64) -> Option<u64> {
    if improver.is_proven() {
        return None;
    }
    let effort = spend(&mut improver.meter, share);
    let budget = share_of_time(improver.meter.budget, share);
    improver.finish(Moves::new(), Plan::Beam(effort), &budget).ok()
}
