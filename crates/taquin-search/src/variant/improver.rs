//! The best solution of a variant so far, and the steps that may better it.

use taquin_core::variant::Blocks;
use taquin_core::{Budget, Moves, Progress, Puzzle, Variant};

use super::construct::{construct, with_blank_at_end};
use super::proof::{SECONDS_PER_NODE, search};
use super::{assign, price};
use crate::approximate::{EffortMeter, Shortfall, without_loops};
use crate::position::{Position, Shape};
use crate::tables::TableStore;
use crate::{Best, Plan, SearchOptions};

/// In a longer solution, looking for loops takes longer than constructing did, and gains next to nothing.
const MAX_TRIMMED_MOVES: usize = 1 << 18;

pub(super) struct Improver<'a> {
    pub variant: &'a Variant,
    pub best: Best,
    /// That of the best solution, or `u64::MAX` until there is one.
    pub price: u64,
    pub meter: EffortMeter<'a>,
    pub store: &'a TableStore,
    pub on_better: Option<&'a (dyn Fn(Best) + Sync)>,
}

impl Improver<'_> {
    pub fn is_proven(&self) -> bool {
        self.price <= self.best.lower_bound
    }

    /// Keeps some moves if they reach the goal, and up to there are the best so far. Returns their price if they reach
    /// it.
    pub fn offer(&mut self, moves: Moves, method: &'static str) -> Option<u64> {
        let variant = self.variant;
        let moves = up_to_goal(variant, moves)?;
        // Loops are found by hashing what is in each cell, for which a kind serves as well as a home.
        let shape = Shape { size: variant.size(), home: 0 };
        let start = Position { shape, homes: variant.kinds().to_vec(), blank: variant.blank() };
        Some(self.keep_if_best(without_loops(&start, &moves, self.meter.memory, self.meter.budget), method))
    }

    fn keep_if_best(&mut self, moves: Moves, method: &'static str) -> u64 {
        let price = price(self.variant, self.meter.metric, &moves);
        if price < self.price {
            self.price = price;
            self.best.moves = Ok(moves);
            self.best.method = method;
            self.meter.budget.report(Progress::Improving { length: price });
            self.on_better.inspect(|on_better| on_better(self.best.clone()));
        }
        price
    }

    /// Whether the ordinary solvers can serve, once each tile has been given a home. They cannot pass walls, and would
    /// waste moves on a goal that leaves most cells open.
    pub fn suits_ordinary_solvers(&self) -> bool {
        let open = self.variant.wanted().iter().filter(|&&kind| kind == Variant::ANY).count();
        !self.variant.has_walls() && 3 * open < 2 * self.variant.size().cells()
    }

    /// Offers some first moves, followed by a solution of the rest: by the ordinary solvers under `plan` if they suit,
    /// and otherwise constructed. Returns its price.
    pub fn finish(&mut self, mut moves: Moves, plan: Plan, budget: &Budget) -> Result<u64, Shortfall> {
        let rest = self.variant.after(&moves);
        let (solution, method) = if self.suits_ordinary_solvers() {
            let best = crate::improve(&assigned(&rest), self.meter.metric, None, plan, self.store, budget, None);
            self.best.nodes += best.nodes;
            (best.moves?, best.method)
        } else {
            (construct(&rest, self.meter.memory, budget)?, "construct")
        };
        let method = if moves.is_empty() { method } else { "beam" };
        if moves.is_empty() {
            moves = solution;
        } else {
            solution.into_iter().for_each(|step| moves.push_or_cancel(step));
        }
        if moves.len() > MAX_TRIMMED_MOVES {
            return Ok(self.keep_if_best(moves, method));
        }
        Ok(self.offer(moves, method).expect("it ends at the goal"))
    }

    /// Searches for a cheaper solution, with so much work or else until the budget ends. One that is expected to finish
    /// is told how many boards follow, and shares its tables with those.
    pub fn prove(&mut self, work: Option<f64>, boards_ahead: Option<usize>) {
        if self.is_proven() || self.meter.budget.halt().is_some() {
            return;
        }
        let max_nodes = work.map(|work| (work / SECONDS_PER_NODE) as u64);
        let metric = self.meter.metric;
        let reuses_tables = boards_ahead.is_some();
        let boards_ahead = boards_ahead.unwrap_or(0);
        let options = SearchOptions { metric, max_nodes, known_length: Some(self.price), boards_ahead, all: false };
        let proof = search(self.variant, options, reuses_tables, self.store, self.meter.budget);
        self.meter.spend(proof.nodes as f64 * SECONDS_PER_NODE);
        self.best.nodes += proof.nodes;
        self.best.lower_bound = self.best.lower_bound.max(proof.lower_bound);
        if let Some(moves) = proof.solutions.into_iter().next() {
            self.offer(moves, "optimal");
        }
    }
}

/// The ordinary puzzle in which each tile of a variant without walls has been given a home.
fn assigned(variant: &Variant) -> Puzzle {
    let (board, way) = with_blank_at_end(variant);
    let mut homes = assign::homes(&board, &Blocks::of(&board));
    let mut blank = board.blank();
    for step in way.iter().rev() {
        let before = blank.wrapping_add_signed(-variant.size().blank_offset(step));
        homes.swap(blank, before);
        blank = before;
    }
    Puzzle::of_homes(variant.size(), homes, blank)
}

/// The moves as far as the first board that is solved, if they are legal so far and any is.
pub(super) fn up_to_goal(variant: &Variant, mut moves: Moves) -> Option<Moves> {
    let mut board = variant.clone();
    let legal: Vec<u8> = (0..board.size().cells()).map(|cell| board.legal_moves(cell)).collect();
    let is_wrong = |board: &Variant, cell: usize| usize::from(!board.accepts(cell, board.kinds()[cell]));
    let mut wrong: usize = (0..board.size().cells()).map(|cell| is_wrong(&board, cell)).sum();
    let mut made = 0;
    for step in &moves {
        let to = board.blank();
        if wrong == 0 || legal[to] >> step as u8 & 1 == 0 {
            break;
        }
        let from = to.wrapping_add_signed(board.size().blank_offset(step));
        wrong -= is_wrong(&board, from) + is_wrong(&board, to);
        board.slide(step);
        wrong += is_wrong(&board, from) + is_wrong(&board, to);
        made += 1;
    }
    moves.truncate(made);
    (wrong == 0).then_some(moves)
}
