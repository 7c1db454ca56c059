//! An answer in the form that every front end gives.

use std::borrow::Cow;

use serde::Serialize;
use taquin_core::json_number::JsonNumber;
use taquin_core::{Board, Goal, Metric, Notation, Place, Size, Written};
use taquin_search::textbook::Expansion;

use crate::answer::{Answer, NextMove, Status};
use crate::error::{Error, Wording};
use crate::stages::Stage;

/// An [`Answer`] as one object of JSON or one row of CSV.
#[derive(Debug, Serialize)]
pub struct AnswerRecord<'a> {
    index: usize,
    board: Option<&'a Board>,
    size: Option<Size>,
    status: Status,
    method: &'a str,
    length: Option<u64>,
    optimal: bool,
    metric: Metric,
    lower_bound: Option<u64>,
    moves: Option<Written<'a>>,
    moves_of: Option<Notation>,
    seconds: f64,
    cut_short: bool,
    // Fields that JSON leaves out where they do not apply, but CSV must keep as empty columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<Option<JsonNumber>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#try: Option<Option<JsonNumber>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stuck_at: Option<Option<Place>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Option<Cow<'a, str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expanded: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    largest_frontier: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    branching_factor: Option<Option<f64>>,
    goal: Option<&'a Goal>,
    /// Only if tiles have costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<u64>>,
    /// In JSON only.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stages: Vec<StageRecord<'a>>,
    /// In JSON only.
    #[serde(skip_serializing_if = "Option::is_none")]
    device: Option<String>,
    /// In JSON only.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    trace: &'a [Expansion],
    /// In the JSON of a hint only.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<NextMove>,
    /// In JSON only: CSV has a row for each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solutions: Vec<Written<'a>>,
    #[serde(skip)]
    error: Option<&'a Error>,
}

#[derive(Debug, Serialize)]
struct StageRecord<'a> {
    name: &'a str,
    length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u64>,
    optimal: bool,
    moves: Option<String>,
}

fn stage_records(answer: &Answer, notation: Option<Notation>) -> Vec<StageRecord<'_>> {
    let records = answer.stages_with_starts().map(|(stage, start)| {
        let Stage { name, moves, cost, is_optimal } = stage;
        let written =
            notation.map(|notation| Written { moves, start: &start, notation, metric: Metric::Single }.to_string());
        StageRecord { name, length: moves.length(answer.metric), cost: *cost, optimal: *is_optimal, moves: written }
    });
    records.collect()
}

/// A field that may not apply: left out of JSON, but an empty cell in a row.
fn sparse<T>(is_row: bool, value: Option<T>) -> Option<Option<T>> {
    (is_row || value.is_some()).then_some(value)
}

impl<'a> AnswerRecord<'a> {
    /// With no `notation`, the moves are left out. A row has every column, where JSON leaves out what does not apply.
    pub fn new(index: usize, answer: &'a Answer, notation: Option<Notation>, is_row: bool) -> Self {
        let board = answer.board.as_ref();
        let notation = notation.zip(board).map(|(notation, board)| notation.for_board(board));
        let chain = answer.chain;
        let cost = answer.cost.as_deref();
        let write = |moves| Some(Written { moves, start: board?, notation: notation?, metric: Metric::Single });
        let moves = answer.moves.as_ref().and_then(write);
        let listed = answer.all.iter().flat_map(|all| &all.listed);
        Self {
            index,
            board,
            goal: board.map(|_| &answer.goal),
            cost: answer.has_costs.then_some(answer.total_cost),
            stages: if is_row || answer.stages.is_empty() { Vec::new() } else { stage_records(answer, notation) },
            size: board.map(Board::size),
            status: answer.status,
            method: answer.method,
            length: answer.length(),
            optimal: answer.is_optimal(),
            metric: answer.metric,
            lower_bound: answer.lower_bound,
            moves,
            moves_of: moves.map(|moves| moves.notation),
            cut_short: answer.cut_short,
            seconds: answer.elapsed.as_secs_f64(),
            nodes: sparse(is_row, answer.nodes),
            expanded: sparse(is_row, cost.map(|cost| cost.expanded)),
            largest_frontier: sparse(is_row, cost.map(|cost| cost.largest_frontier)),
            branching_factor: sparse(is_row, answer.branching_factor()),
            device: if is_row { None } else { answer.gpu.as_ref().map(ToString::to_string) },
            trace: cost.map_or(&[], |cost| &cost.trace),
            count: sparse(is_row, answer.all.as_ref().map(|all| all.count)),
            solutions: listed.filter_map(write).collect(),
            seed: sparse(is_row, chain.map(|chain| JsonNumber(chain.seed))),
            r#try: sparse(is_row, chain.map(|chain| JsonNumber(chain.last_try))),
            steps: sparse(is_row, chain.map(|chain| chain.steps)),
            stuck_at: sparse(is_row, chain.and_then(|chain| chain.stuck_at)),
            message: sparse(is_row, answer.message.as_deref().map(Cow::from)),
            hint: None,
            error: answer.error.as_ref(),
        }
    }

    /// The record of a [hint](crate::Solver::hint), which also has the next move.
    pub fn of_hint(answer: &'a Answer) -> Self {
        Self { hint: answer.next_move(), ..Self::new(0, answer, Some(Notation::Tile), false) }
    }

    /// The same record, with a front end's remedies in its message.
    #[must_use]
    pub fn worded(mut self, wording: &dyn Wording) -> Self {
        if let Some(error) = self.error {
            self.message = Some(Some(error.explain(wording).into()));
        }
        self
    }

    /// Hands `write` the rows of a table: one for each listed solution, or else this record alone.
    pub fn for_each_row<E>(mut self, mut write: impl FnMut(&Self) -> Result<(), E>) -> Result<(), E> {
        let solutions = std::mem::take(&mut self.solutions);
        if solutions.is_empty() {
            return write(&self);
        }
        for moves in solutions {
            self.moves = Some(moves);
            write(&self)?;
        }
        Ok(())
    }
}
