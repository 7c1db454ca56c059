//! Finds the solution of a board: in bare moves, in a table or JSON, or in the output of `solve`.

use super::{
    ReadOptions,
    error::{Cause, ReadError},
    fence, json,
    moves::{self, WrittenMoves},
    plain_text, read_goal,
    record::{self, Solution},
    report, table,
};
use crate::{Board, Goal, Move, Task};

/// A solution, and the goal that it is to be held to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// Its moves.
    pub moves: WrittenMoves,
    /// The task's goal or, if that has none, the one that the solution records, or else the default.
    pub goal: Goal,
}

/// Reads a solution without replaying it. From a file of many solutions, it takes the one for `start`.
pub fn read_moves(text: &str, start: &Board) -> Result<WrittenMoves, ReadError> {
    moves_of(&solution_in(text, &start.clone().into())?)
}

/// The same, with its goal.
pub fn read_claim(text: &str, task: &Task) -> Result<Claim, ReadError> {
    claim_of(&solution_in(text, task)?, task)
}

fn solution_in(text: &str, task: &Task) -> Result<Solution, ReadError> {
    let text = plain_text(text)?;
    match entries(&text)? {
        Some(solutions) => solution_for(task, solutions),
        None => Ok(bare(&text, 1)),
    }
}

/// Text that is only moves, of which there may be none.
fn bare(moves: &str, line: usize) -> Solution {
    Solution { line, moves: Some(moves.into()), length: Some("0".into()), ..Solution::default() }
}

/// A solution for each board of a batch, in order.
#[derive(Debug)]
pub struct Solutions(Vec<Solution>);

impl Solutions {
    /// Reads so many: the entries of a table, of JSON or of the output of `solve`, or else a solution a line.
    pub fn read(text: &str, boards: usize) -> Result<Self, ReadError> {
        let text = &*plain_text(text)?;
        let of_line = |(moves, line): (&str, usize)| bare(moves, line);
        let lines = || text.lines().zip(1..).filter(|(line, _)| !line.starts_with('#')).map(of_line).collect();
        let mut solutions: Vec<Solution> = entries(text)?.unwrap_or_else(lines);
        // An empty line is a solution of no moves, unless there is no board left for it.
        let is_empty_line =
            |last: &Solution| last.board.is_none() && last.moves.as_ref().is_some_and(|moves| moves.trim().is_empty());
        while solutions.len() > boards && solutions.pop_if(|last| is_empty_line(last)).is_some() {}
        match solutions.len() {
            found if found == boards => Ok(Self(solutions)),
            found => Err(Cause::SolutionCount { found, boards }.into()),
        }
    }

    /// The solution of the board at an index. It is an error if its entry shows another board than `start`.
    pub fn get(&self, index: usize, start: &Board) -> Result<WrittenMoves, ReadError> {
        moves_of(self.entry(index, start)?)
    }

    /// The same, with its goal.
    pub fn claim(&self, index: usize, task: &Task) -> Result<Claim, ReadError> {
        claim_of(self.entry(index, &task.board)?, task)
    }

    /// The goal that [`Self::claim`] would give, for an entry that has no moves.
    pub fn goal(&self, index: usize, task: &Task) -> Goal {
        let recorded = || goal_of(self.entry(index, &task.board).ok()?, &task.board).ok()?;
        task.goal.clone().or_else(recorded).unwrap_or_default()
    }

    fn entry(&self, index: usize, start: &Board) -> Result<&Solution, ReadError> {
        let solution = &self.0[index];
        if solution.board.is_some() && !is_for(solution, start) {
            return Err(Cause::SolutionOfAnother.at(solution.line));
        }
        Ok(solution)
    }
}

/// `None` if the text is only moves.
fn entries(text: &str) -> Result<Option<Vec<Solution>>, ReadError> {
    let json = json::solutions(text).or_else(|| json::solutions(&fence::unwrap_json(text)?)).transpose()?;
    Ok(json.or_else(|| table::solutions(text)).or_else(|| Some(vec![labelled(text)?])).or_else(|| reported(text)))
}

fn goal_of(solution: &Solution, start: &Board) -> Result<Option<Goal>, ReadError> {
    let written = solution.goal.as_deref().filter(|goal| !goal.is_empty());
    written.map(|goal| read_goal(goal, Some(start.size())).map_err(|error| error.moved_to(solution.line))).transpose()
}

fn claim_of(solution: &Solution, task: &Task) -> Result<Claim, ReadError> {
    let goal = match &task.goal {
        Some(goal) => goal.clone(),
        None => goal_of(solution, &task.board)?.unwrap_or_default(),
    };
    // An empty field is an answer that is missing, unless something shows that no moves are meant.
    let is_empty = solution.moves.as_ref().is_some_and(|moves| moves.trim().is_empty());
    if is_empty && solution.length.as_deref() != Some("0") && goal.board(task.board.size()).as_ref() != Ok(&task.board)
    {
        return Err(Cause::MissingMoves.at(solution.line));
    }
    Ok(Claim { moves: moves_of(solution)?, goal })
}

fn moves_of(solution: &Solution) -> Result<WrittenMoves, ReadError> {
    let line = solution.line;
    let written = moves::parse(solution.moves.as_ref().ok_or(Cause::MissingMoves.at(line))?, line)?;
    match (solution.moves_of.as_ref().map(|name| name.to_lowercase()).as_deref(), written) {
        (Some("tile"), WrittenMoves::Directions(moves)) => Ok(WrittenMoves::Declared(moves)),
        (Some("blank"), WrittenMoves::Directions(moves)) => Ok(WrittenMoves::Declared(moves.mapped(Move::opposite))),
        (Some("numbers"), WrittenMoves::Directions(moves)) if moves.is_empty() => Ok(WrittenMoves::Tiles(Vec::new())),
        (None | Some("" | "tile" | "blank" | "numbers"), written) => Ok(written),
        (Some(other), _) => Err(Cause::UnknownNotation(other.into()).at(line)),
    }
}

fn is_for(solution: &Solution, start: &Board) -> bool {
    let options = ReadOptions { size: Some(start.size()), extra: None };
    solution.board.as_ref().is_some_and(|board| record::board_in(board, 0, &options).as_ref() == Ok(start))
}

fn solution_for(task: &Task, mut solutions: Vec<Solution>) -> Result<Solution, ReadError> {
    let count = solutions.len();
    if count <= 1 {
        return solutions.pop().ok_or(Cause::MissingMoves.into());
    }
    solutions.retain(|solution| is_for(solution, &task.board));
    // One board may have been solved to several goals.
    let has_its_goal = |solution: &Solution| {
        goal_of(solution, &task.board).is_ok_and(|goal| !task.has_other_goal_than(&goal.unwrap_or_default()))
    };
    let best = solutions.iter().position(has_its_goal).unwrap_or(0);
    solutions.into_iter().nth(best).ok_or(Cause::NoSolutionForBoard(count).into())
}

/// The moves after the first label such as `Solution:` or `Moves (the way the blank goes):`, with the lines below it.
fn labelled(text: &str) -> Option<Solution> {
    let mut offset = 0;
    let mut labels = text.split_inclusive('\n').zip(1..).filter_map(|(content, line)| {
        offset += content.len();
        let (label, moves) = content.split_once(':')?;
        let label = label.trim().to_lowercase();
        let is_label = record::MOVES_NAMES.iter().any(|name| label.starts_with(name));
        is_label.then(|| (label, &text[offset - moves.len()..], line))
    });
    let (label, mut moves, line) = labels.next()?;
    let above = text.len() - moves.len();
    if labels.next().is_some() {
        // Taquin's own text may list several solutions of one board, and any will do.
        moves = moves.lines().next().filter(|_| label.starts_with("moves (") && report::entries(text).count() == 1)?;
    }
    // Taquin's own text may go on to draw the board after each move.
    let is_step = |line: &&str| line.starts_with("Move 1 of ") || line.starts_with("Slide 1 of ");
    moves = &moves[..moves.split_inclusive('\n').take_while(|line| !is_step(line)).map(str::len).sum()];
    let moves_of = ["blank", "tile"].into_iter().find(|name| label.contains(name)).map(str::to_owned);
    let goal = report::goal_in(&text[..above]).map(str::to_owned);
    Some(Solution { goal, moves_of, ..bare(moves, line) })
}

/// The results in our own text output, where moves share the line of their verdict or are not there.
fn reported(text: &str) -> Option<Vec<Solution>> {
    let solution = |(line, entry): (usize, report::Entry)| {
        let (moves, moves_of) = match entry.verdict.rfind("Moves (").and_then(|at| labelled(&entry.verdict[at..])) {
            Some(written) => (written.moves, written.moves_of),
            None => (entry.verdict.starts_with("Solved in 0 ").then(String::new), None),
        };
        let [board, goal] = [entry.board, report::goal_in(entry.verdict)].map(|text| text.map(str::to_owned));
        Solution { board, goal, moves, moves_of, ..bare("", line) }
    };
    Some(report::entries(text).map(solution).collect::<Vec<_>>()).filter(|solutions| !solutions.is_empty())
}
