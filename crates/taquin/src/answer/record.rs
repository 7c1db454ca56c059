//! An answer in the form that every front end gives.

use serde::Serialize;
use taquin_core::json_number::JsonNumber;
use taquin_core::{Board, Goal, Metric, Notation, Place, Size, Written};

use super::{Answer, Status};
use crate::heuristics::Expansion;

/// An [`Answer`] as one object of JSON or one row of CSV.
#[derive(Debug, Serialize)]
pub struct AnswerRecord<'a> {
    pub(crate) index: usize,
    board: Option<&'a Board>,
    size: Option<Size>,
    status: Status,
    method: &'a str,
    length: Option<u64>,
    optimal: bool,
    metric: Metric,
    lower_bound: Option<u64>,
    pub(crate) moves: Option<Written<'a>>,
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
    message: Option<Option<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expanded: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    largest_frontier: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    branching_factor: Option<Option<f64>>,
    goal: Option<&'a Goal>,
    /// In JSON only.
    #[serde(skip_serializing_if = "Option::is_none")]
    device: Option<String>,
    /// In JSON only.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub(crate) trace: &'a [Expansion],
    /// In JSON only: CSV has a row for each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) solutions: Vec<Written<'a>>,
}

fn sparse<T>(is_row: bool, value: Option<T>) -> Option<Option<T>> {
    (is_row || value.is_some()).then_some(value)
}

impl<'a> AnswerRecord<'a> {
    /// With no `notation`, the moves are left out. A row has every column, where JSON leaves out what does not apply.
    pub fn new(index: usize, answer: &'a Answer, notation: Option<Notation>, is_row: bool) -> Self {
        let (board, chain) = (answer.board.as_ref(), answer.chain);
        let written = answer.moves.as_ref().zip(board).zip(notation);
        let moves =
            written.map(|((moves, start), notation)| Written { moves, start, notation, metric: Metric::Single });
        let cost = answer.cost.as_deref();
        let listed = answer.all.as_ref().map_or(&[][..], |all| &all.listed);
        Self {
            index,
            board,
            goal: board.map(|_| &answer.goal),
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
            device: answer.gpu.as_ref().filter(|_| !is_row).map(ToString::to_string),
            trace: cost.map_or(&[], |cost| &cost.trace),
            count: sparse(is_row, answer.all.as_ref().map(|all| all.count)),
            solutions: moves
                .iter()
                .flat_map(|&first| listed.iter().map(move |moves| Written { moves, ..first }))
                .collect(),
            seed: sparse(is_row, chain.map(|chain| JsonNumber(chain.seed))),
            r#try: sparse(is_row, chain.map(|chain| JsonNumber(chain.last_try))),
            steps: sparse(is_row, chain.map(|chain| chain.steps)),
            stuck_at: sparse(is_row, chain.and_then(|chain| chain.stuck_at)),
            message: sparse(is_row, answer.message.as_deref()),
        }
    }
}
