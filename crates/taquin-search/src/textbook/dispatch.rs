//! The entry points. They turn choices made at run time into types, so that the loops are compiled for each.

use taquin_core::{Board, Budget, Label, Moves, Puzzle, Variant};

use super::basic::{Blind, Custom, LinearConflict, Manhattan, Misplaced};
use super::best_first::best_first;
use super::context::Context;
use super::deepening::ida_star;
use super::evaluator::Evaluator;
use super::general::{General, Guide};
use super::grid::Grid;
use super::patterns::Patterns;
use super::terms::{Algorithm, Cost, Estimate, Expansion, Failure, Heuristic, Textbook};
use super::tiles::{Nibbles, QUINTET_CELLS, Quintets, Tiles, Unpacked};
use super::walking::WalkingDistance;
use crate::limits::NIBBLE_CELLS;
use crate::tables::TableStore;

/// The most cells, over all its boards, that a trace holds.
const MAX_TRACED_CELLS: usize = 20_000_000;

/// A trace takes at most one part in so many of the search's memory.
const TRACE_PARTS: usize = 4;

/// Searches a solvable puzzle made with `goal`. `estimate`, if given, takes the place of the heuristic.
pub fn search(
    settings: &Textbook,
    puzzle: &Puzzle,
    goal: &Board,
    estimate: Option<Estimate<'_>>,
    store: &TableStore,
    budget: &Budget,
) -> (Result<Moves, Failure>, Cost) {
    let grid = Grid::new(puzzle);
    let mut cost = Cost::default();
    let labels = goal.tiles();
    let context = context(settings, &grid, (puzzle.homes(), labels), store, budget, &mut cost);
    let moves = if !settings.algorithm.is_informed() {
        context.run(&grid, &Blind)
    } else if let Some(estimate) = estimate {
        context.run(&grid, &Custom { estimate, labels })
    } else {
        with_evaluator(settings.heuristic, &grid, store, budget, context).flatten()
    };
    (moves, cost)
}

/// The same for a solvable variant. Two boards are one if their labels are.
pub fn search_variant(
    settings: &Textbook,
    variant: &Variant,
    estimate: Option<Estimate<'_>>,
    store: &TableStore,
    budget: &Budget,
) -> (Result<Moves, Failure>, Cost) {
    let grid = Grid::of_variant(variant);
    let mut cost = Cost::default();
    // Walls are one more kind, which fits a packed board as they take a cell from the others.
    let labels = &[variant.labels(), &[Label::WALL.0]].concat();
    let start: Vec<u32> = variant.kinds().iter().map(|&kind| kind.min(variant.kind_count() as u32)).collect();
    let guide = match estimate {
        _ if !settings.algorithm.is_informed() => Ok(Guide::None),
        Some(estimate) => Ok(Guide::Own(Custom { estimate, labels })),
        None => Guide::new(settings.heuristic, variant),
    };
    let moves = guide.and_then(|guide| {
        let evaluator = General { variant, guide, heeds_costs: settings.algorithm.heeds_costs() };
        context(settings, &grid, (&start, labels), store, budget, &mut cost).run(&grid, &evaluator)
    });
    (moves, cost)
}

fn context<'a>(
    settings: &Textbook,
    grid: &Grid,
    (start, labels): (&'a [u32], &'a [u32]),
    store: &TableStore,
    budget: &'a Budget,
    cost: &'a mut Cost,
) -> Context<'a> {
    let cells = grid.size.cells();
    let memory = store.unused_memory(budget);
    let bytes_per_expansion = size_of::<Expansion>() + size_of::<u32>() * cells;
    let trace = settings.trace.min(MAX_TRACED_CELLS / cells).min(memory / TRACE_PARTS / bytes_per_expansion);
    let blank = start.iter().position(|&home| home as usize == grid.blank_home).expect("there is a blank");
    let settings = Textbook { trace, ..*settings };
    Context {
        settings,
        size: grid.size,
        start,
        blank,
        labels,
        memory: memory - trace * bytes_per_expansion,
        budget,
        cost,
    }
}

/// A heuristic's value for a variant, in single-tile moves.
pub fn heuristic_value_of_variant(heuristic: Heuristic, variant: &Variant) -> Result<u64, Failure> {
    let evaluator = General { variant, guide: Guide::new(heuristic, variant)?, heeds_costs: false };
    let memo = evaluator.start(&Grid::of_variant(variant), &Unpacked::new(variant.kinds()), variant.blank());
    Ok(evaluator.value(memo) as u64)
}

/// A heuristic's value for a puzzle, which for [`Heuristic::Patterns`] must be solvable.
pub fn heuristic_value(
    heuristic: Heuristic,
    puzzle: &Puzzle,
    store: &TableStore,
    budget: &Budget,
) -> Result<u64, Failure> {
    with_evaluator(heuristic, &Grid::new(puzzle), store, budget, ValueOf(puzzle))
}

/// Something to do with an evaluator, whatever its type. It stands in for a closure, which cannot be generic.
trait EvaluatorTask {
    type Output;

    fn run<E: Evaluator>(self, grid: &Grid, evaluator: &E) -> Self::Output;
}

fn with_evaluator<T: EvaluatorTask>(
    heuristic: Heuristic,
    grid: &Grid,
    store: &TableStore,
    budget: &Budget,
    task: T,
) -> Result<T::Output, Failure> {
    Ok(match heuristic {
        Heuristic::Misplaced => task.run(grid, &Misplaced),
        Heuristic::Manhattan => task.run(grid, &Manhattan::new(grid)),
        Heuristic::LinearConflict => task.run(grid, &LinearConflict::new(grid)),
        Heuristic::WalkingDistance => task.run(grid, &WalkingDistance::new(grid, store)?),
        Heuristic::Patterns => task.run(grid, &Patterns::new(grid, store, budget)?),
    })
}

struct ValueOf<'a>(&'a Puzzle);

impl EvaluatorTask for ValueOf<'_> {
    type Output = u64;

    fn run<E: Evaluator>(self, grid: &Grid, evaluator: &E) -> u64 {
        let Self(puzzle) = self;
        let memo = evaluator.start(grid, &Unpacked::new(puzzle.homes()), puzzle.blank());
        evaluator.value(memo) as u64
    }
}

impl EvaluatorTask for Context<'_> {
    type Output = Result<Moves, Failure>;

    /// Searches with the smallest packing that holds the board.
    fn run<E: Evaluator>(mut self, grid: &Grid, evaluator: &E) -> Self::Output {
        let cells = grid.size.cells();
        if cells <= NIBBLE_CELLS {
            run_algorithm::<Nibbles, E>(&mut self, grid, evaluator)
        } else if cells <= QUINTET_CELLS {
            run_algorithm::<Quintets, E>(&mut self, grid, evaluator)
        } else {
            run_algorithm::<Unpacked, E>(&mut self, grid, evaluator)
        }
    }
}

fn run_algorithm<T: Tiles, E: Evaluator>(
    context: &mut Context<'_>,
    grid: &Grid,
    evaluator: &E,
) -> Result<Moves, Failure> {
    let start = T::new(context.start);
    let solved_homes: Vec<u32> = (0..grid.size.cells() as u32).collect();
    let goal = T::new(&solved_homes);
    match context.settings.algorithm {
        Algorithm::IdaStar | Algorithm::Ids => ida_star(context, grid, evaluator, start, &goal),
        _ => best_first(context, grid, evaluator, start, &goal),
    }
}
