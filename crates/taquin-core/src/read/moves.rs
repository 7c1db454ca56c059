//! Reads a solution: letters, runs, words, arrows, tile numbers, or the output of `solve`.

use super::{
    ReadOptions,
    error::{Cause, ReadError},
    fence, json, plain_text,
    record::{self, Solution},
    report, table,
    tokens::is_filler,
};
use crate::{Board, Move, Moves, Size};

/// A solution as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenMoves {
    /// Directions at face value. The text does not say whether they are the tile's or the blank's.
    Directions(Moves),
    /// The numbers of the tiles that slide.
    Tiles(Vec<u32>),
    /// The ways the tiles slide, from a text that states its convention.
    Declared(Moves),
}

/// Reads a solution without replaying it. From a file of many solutions, it takes the one for `start`.
pub fn read_moves(text: &str, start: &Board) -> Result<WrittenMoves, ReadError> {
    let text = &*plain_text(text)?;
    match entries(text)? {
        Some(solutions) => moves_of(&solution_for(start, solutions)?),
        None => parse(text, 1),
    }
}

/// A solution for each board of a batch, in order.
#[derive(Debug)]
pub struct Solutions(Vec<Solution>);

impl Solutions {
    /// Reads so many: the entries of a table, of JSON or of the output of `solve`, or else a solution a line.
    pub fn read(text: &str, boards: usize) -> Result<Self, ReadError> {
        let text = &*plain_text(text)?;
        let of_line =
            |(moves, line): (&str, usize)| Solution { line, board: None, moves: Some(moves.into()), moves_of: None };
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
        let solution = &self.0[index];
        if solution.board.is_some() && !is_for(solution, start) {
            return Err(Cause::SolutionOfAnother.at(solution.line));
        }
        moves_of(solution)
    }
}

/// `None` if the text is only moves.
fn entries(text: &str) -> Result<Option<Vec<Solution>>, ReadError> {
    let json = json::solutions(text).or_else(|| json::solutions(&fence::unwrap_json(text)?)).transpose()?;
    Ok(json.or_else(|| table::solutions(text)).or_else(|| Some(vec![labelled(text)?])).or_else(|| reported(text)))
}

fn moves_of(solution: &Solution) -> Result<WrittenMoves, ReadError> {
    let line = solution.line;
    let written = parse(solution.moves.as_ref().ok_or(Cause::MissingMoves.at(line))?, line)?;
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

fn solution_for(start: &Board, mut solutions: Vec<Solution>) -> Result<Solution, ReadError> {
    let count = solutions.len();
    if count <= 1 {
        return solutions.pop().ok_or(Cause::MissingMoves.into());
    }
    solutions.into_iter().find(|solution| is_for(solution, start)).ok_or(Cause::NoSolutionForBoard(count).into())
}

/// The moves after the first label such as `Solution:` or `Moves (the way the blank goes):`, with the lines below it.
fn labelled(text: &str) -> Option<Solution> {
    let mut offset = 0;
    let mut labels = text.split_inclusive('\n').zip(1..).filter_map(|(content, line)| {
        offset += content.len();
        let (label, moves) = content.split_once(':')?;
        let label = label.trim().to_lowercase();
        let is_label = label.starts_with("moves") || label.starts_with("solution");
        is_label.then(|| (label, &text[offset - moves.len()..], line))
    });
    let (label, mut moves, line) = labels.next()?;
    if labels.next().is_some() {
        // `solve --all` lists several solutions of one board, and any will do.
        moves = moves.lines().next().filter(|_| label.starts_with("moves (") && report::entries(text).count() == 1)?;
    }
    // `solve --steps` goes on to draw each board.
    let is_step = |line: &&str| line.starts_with("Move 1 of ") || line.starts_with("Slide 1 of ");
    moves = &moves[..moves.split_inclusive('\n').take_while(|line| !is_step(line)).map(str::len).sum()];
    let moves_of = ["blank", "tile"].into_iter().find(|name| label.contains(name)).map(str::to_owned);
    Some(Solution { line, board: None, moves: Some(moves.to_owned()), moves_of })
}

/// The results in our own text output, where moves share the line of their verdict or are not there.
fn reported(text: &str) -> Option<Vec<Solution>> {
    let solution = |(line, entry): (usize, report::Entry)| {
        let (moves, moves_of) = match entry.verdict.rfind("Moves (").and_then(|at| labelled(&entry.verdict[at..])) {
            Some(written) => (written.moves, written.moves_of),
            None => (entry.verdict.starts_with("Solved in 0 ").then(String::new), None),
        };
        Solution { line, board: entry.board.map(str::to_owned), moves, moves_of }
    };
    Some(report::entries(text).map(solution).collect::<Vec<_>>()).filter(|solutions| !solutions.is_empty())
}

fn parse(text: &str, first_line: usize) -> Result<WrittenMoves, ReadError> {
    let (mut moves, mut tiles) = (Moves::new(), Vec::new());
    for (content, line) in text.lines().zip(first_line..) {
        let whole = content.split('#').next().unwrap_or_default();
        let content = without_step_number(whole);
        let is_numbered = content.len() < whole.len();
        if moves.is_empty() && tiles.is_empty() && is_heading(content) {
            continue;
        }
        if tiles.is_empty() && push_letters(content.trim(), &mut moves) {
            continue;
        }
        // After `1. up`, a `2.` numbers a step too. Elsewhere it may be a tile that ends a sentence.
        let numbers_steps = is_numbered && direction(content.trim_start()).is_some();
        let words = content.split_inclusive(char::is_whitespace);
        let words = words.filter(|word| !numbers_steps || without_step_number(word).len() == word.len());
        for token in words.flat_map(|word| word.split(is_separator)).filter(|token| !token.is_empty()) {
            match token.parse() {
                Ok(tile) => tiles.push(tile),
                Err(_) => push_directions(token, &mut moves).map_err(|cause| cause.at(line))?,
            }
            if !moves.is_empty() && !tiles.is_empty() {
                return Err(Cause::MixedMoves(token.into()).at(line));
            }
        }
    }
    Ok(if tiles.is_empty() { WrittenMoves::Directions(moves) } else { WrittenMoves::Tiles(tiles) })
}

fn is_separator(c: char) -> bool {
    // The last is the selector that makes an arrow an emoji.
    is_filler(c) || matches!(c, ',' | ';' | '/' | '|' | '-' | '>' | '.' | '\u{fe0f}')
}

fn is_heading(line: &str) -> bool {
    let line = line.trim_matches(is_separator);
    ["move", "moves", "solution", "direction", "tile"].iter().any(|name| name.eq_ignore_ascii_case(line))
}

/// The `left` of `3. left`.
fn without_step_number(line: &str) -> &str {
    let after_digits = line.trim_start().strip_prefix(|c: char| c.is_ascii_digit());
    let after_digits = after_digits.map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    let step = after_digits.and_then(|rest| rest.strip_prefix(['.', ')', ':']));
    step.filter(|step| step.starts_with(char::is_whitespace)).unwrap_or(line)
}

/// Adds a line of nothing but capital letters, as a solution of millions of moves is written. Says whether it was one.
fn push_letters(line: &str, moves: &mut Moves) -> bool {
    let [down, left, right] = [Move::Down, Move::Left, Move::Right].map(|step| step.letter() as u8);
    let step =
        |byte: u8| Move::from_bits(u8::from(byte == down) + 2 * u8::from(byte == left) + 3 * u8::from(byte == right));
    // Neither loop has a branch that depends on the letter.
    let is_letters = line.bytes().fold(true, |all, byte| all & matches!(byte, b'U' | b'D' | b'L' | b'R'));
    moves.extend(line.bytes().take(if is_letters { line.len() } else { 0 }).map(step));
    is_letters
}

/// Adds a token such as `LURD`, `R2D3`, `left` or `←↑`.
fn push_directions(token: &str, moves: &mut Moves) -> Result<(), Cause> {
    let mut rest = token;
    while !rest.is_empty() {
        let (step, after) = direction(rest).ok_or_else(|| Cause::NotAMove(culprit(token, rest).into()))?;
        let (digits, after) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        let run = if digits.is_empty() { Some(1) } else { digits.parse().ok() };
        let run = run.filter(|run| (1..Size::MAX_SIDE).contains(run));
        moves.extend(std::iter::repeat_n(
            step,
            run.ok_or_else(|| Cause::BadRun(rest[..rest.len() - after.len()].into()))?,
        ));
        rest = after;
    }
    Ok(())
}

/// A short token is quoted whole. In a long one, the quotation starts at the mistake, so that it is not cut off.
fn culprit<'a>(token: &'a str, rest: &'a str) -> &'a str {
    if token.len() <= 20 { token } else { rest }
}

/// The direction at the start of a text, and what follows it.
fn direction(text: &str) -> Option<(Move, &str)> {
    let first = text.chars().next()?;
    let step = match first.to_ascii_uppercase() {
        'U' | '↑' | '⬆' => Move::Up,
        'D' | '↓' | '⬇' => Move::Down,
        'L' | '←' | '⬅' => Move::Left,
        'R' | '→' | '➡' => Move::Right,
        _ => return None,
    };
    let word = text.get(..step.word().len()).filter(|start| start.eq_ignore_ascii_case(step.word()));
    Some((step, &text[word.map_or(first.len_utf8(), str::len)..]))
}
