//! Reads moves: letters, runs, words, arrows, tile numbers, or tiles with their directions.

use std::str::FromStr;

use crate::read::error::{Cause, ReadError};
use crate::read::text::encoding::plain_text;
use crate::read::text::tokens::is_filler;
use crate::{Move, Moves, Size};

/// A solution as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenMoves {
    /// Directions at face value. The text does not say whether they are the tile's or the blank's.
    Directions(Moves),
    /// The numbers of the tiles that slide.
    Tiles(Vec<u32>),
    /// The ways the tiles slide, from a text that states its convention.
    Declared(Moves),
    /// A number before each direction, as in `7L`.
    Slides {
        /// Each tile, and the way that it slides.
        slides: Vec<(u32, Move)>,
        /// Whether the numbers count 1, 2, 3 and are not called tiles, and so may instead number the moves.
        may_be_numbered: bool,
    },
}

/// Words that may stand round a move.
const FILLERS: [&str; 14] = [
    "move",
    "moves",
    "solution",
    "direction",
    "tile",
    "slide",
    "push",
    "shift",
    "step",
    "the",
    "to",
    "then",
    "and",
    "space",
];

const BLANK_WORDS: [&str; 3] = ["blank", "empty", "hole"];

/// Arrows that people also put between moves.
const LINKS: [char; 6] = ['→', '➡', '⇒', '⟶', '➔', '➜'];

/// Gathers the moves and tile numbers of a text. Which kind of solution they make is decided at the end.
#[derive(Default)]
struct Parser {
    moves: Moves,
    tiles: Vec<u32>,
    /// Whether the moves are written as arrows. If not, an arrow can only be a link.
    uses_arrows: Option<bool>,
    /// The arrows to the right that came before any other move. They are moves if that one is an arrow, or else links.
    leading_links: usize,
    /// Whether the text has a word such as `blank`, and whether it has `tile`.
    names_blank: bool,
    names_tile: bool,
}

/// Reads a text that is only moves, and whose first line has this number.
pub(super) fn parse(text: &str, first_line: usize) -> Result<WrittenMoves, ReadError> {
    let mut parser = Parser::default();
    let mut last_line = first_line;
    for (content, line) in text.lines().zip(first_line..) {
        parser.push_line(content).map_err(|cause| cause.at(line))?;
        last_line = line;
    }
    parser.finish().map_err(|cause| cause.at(last_line))
}

impl Parser {
    fn push_line(&mut self, line: &str) -> Result<(), Cause> {
        let is_letters_only = self.tiles.is_empty() && self.uses_arrows != Some(true);
        if is_letters_only && push_letters(line.trim(), &mut self.moves) {
            self.uses_arrows = Some(false);
            return Ok(());
        }
        // At the start of a line, `2.` numbers a step. After that it may be a tile that ends a sentence, unless the
        // steps have directions.
        let mut words = without_count(uncommented(line)).split_whitespace().map(|word| word.trim_start_matches('#'));
        let mut is_numbered = false;
        if let [first, _] = words.clone().take(2).collect::<Vec<_>>()[..]
            && is_step_number(first)
        {
            words.next();
            is_numbered = words.clone().any(has_direction);
        }
        while let Some(word) = words.next() {
            if is_step_word(word) {
                let label = step_label_length(word, &words.clone().take(3).collect::<Vec<_>>());
                words.by_ref().take(label).for_each(drop);
            } else if !(is_numbered && is_step_number(word)) {
                word.split(is_separator).try_for_each(|token| self.push_token(token))?;
            }
        }
        Ok(())
    }

    fn push_token(&mut self, token: &str) -> Result<(), Cause> {
        if !token.is_empty() && leading_digits(token) == token {
            return self.push_tile(token);
        }
        let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(token));
        self.names_blank |= is_among(&BLANK_WORDS);
        self.names_tile |= is_among(&["tile"]);
        if is_among(&FILLERS) || is_among(&BLANK_WORDS) {
            return Ok(());
        }
        let mut rest = token;
        while let Some(first) = rest.chars().next() {
            let digits = leading_digits(rest);
            rest = if !digits.is_empty() {
                self.push_tile(digits)?;
                &rest[digits.len()..]
            } else if LINKS.contains(&first) && self.is_link(rest) {
                &rest[first.len_utf8()..]
            } else {
                self.push_direction(token, rest)?
            };
        }
        Ok(())
    }

    /// Whether an arrow to the right is not a move, or cannot yet be known to be one.
    fn is_link(&mut self, rest: &str) -> bool {
        let has_run = rest.chars().nth(1).is_some_and(|next| next.is_ascii_digit());
        match self.uses_arrows {
            Some(uses_arrows) => !uses_arrows,
            None if has_run => false,
            None => {
                self.leading_links += 1;
                true
            }
        }
    }

    fn push_tile(&mut self, digits: &str) -> Result<(), Cause> {
        let has_only_tiles = self.moves.is_empty();
        if !has_only_tiles && self.tiles.len() != self.moves.len() {
            return Err(Cause::MixedMoves(digits.into()));
        }
        self.uses_arrows.get_or_insert(false);
        self.tiles.push(digits.parse().map_err(|_| Cause::NotAMove(digits.into()))?);
        Ok(())
    }

    /// Adds the direction at the start of `rest`, with any run, and returns what follows.
    fn push_direction<'a>(&mut self, token: &str, rest: &'a str) -> Result<&'a str, Cause> {
        let (step, after) = direction(rest).ok_or_else(|| Cause::NotAMove(culprit(token, rest).into()))?;
        let is_arrow = !rest.starts_with(|c: char| c.is_ascii());
        if self.uses_arrows.is_none() && is_arrow {
            self.moves.extend(std::iter::repeat_n(Move::Right, self.leading_links));
        }
        if *self.uses_arrows.get_or_insert(is_arrow) != is_arrow {
            return Err(Cause::MixedArrows(token.into()));
        }
        if !self.tiles.is_empty() {
            // In `7L8U`, the digits after a letter are the next tile.
            if self.tiles.len() != self.moves.len() + 1 {
                return Err(Cause::MixedMoves(token.into()));
            }
            self.moves.push(step);
            return Ok(after);
        }
        let digits = leading_digits(after);
        let after = &after[digits.len()..];
        let run = if digits.is_empty() { Ok(1) } else { digits.parse() };
        let Ok(run @ 1..Size::MAX_SIDE) = run else {
            let written = &rest[..rest.len() - after.len()];
            return Err(Cause::BadRun(written.into()));
        };
        self.moves.extend(std::iter::repeat_n(step, run));
        Ok(after)
    }

    fn finish(mut self) -> Result<WrittenMoves, Cause> {
        if self.uses_arrows.is_none() {
            self.moves.extend(std::iter::repeat_n(Move::Right, self.leading_links));
        }
        let are_numbered = self.tiles.iter().zip(1..).all(|(&tile, number)| tile == number);
        // The directions are the blank's if the text names it and no tile, or if every tile named is 0.
        let is_of_blank = (self.names_blank && are_numbered) || self.tiles.iter().max() == Some(&0);
        match self.tiles[..] {
            [_, ..] if self.moves.is_empty() => Ok(WrittenMoves::Tiles(self.tiles)),
            [.., last] if self.tiles.len() != self.moves.len() => Err(Cause::MixedMoves((&*last.to_string()).into())),
            _ if is_of_blank => Ok(WrittenMoves::Declared(self.moves.mapped(Move::opposite))),
            [] => Ok(WrittenMoves::Directions(self.moves)),
            _ => Ok(WrittenMoves::Slides {
                slides: self.tiles.into_iter().zip(self.moves.iter()).collect(),
                may_be_numbered: are_numbered && !self.names_tile,
            }),
        }
    }
}

/// A line up to any comment. In `Move #1`, the sign starts none.
fn uncommented(line: &str) -> &str {
    let starts_comment = |&at: &usize| {
        let follows_step_word = line[..at].split_whitespace().next_back().is_some_and(is_step_word);
        !follows_step_word || leading_digits(&line[at + 1..]).is_empty()
    };
    let comment = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    &line[..comment.unwrap_or(line.len())]
}

/// A line without a closing `(3 moves)`.
fn without_count(line: &str) -> &str {
    let is_count = |aside: &str| {
        let (number, noun) = aside.split_once(' ').unwrap_or_default();
        !leading_digits(number).is_empty() && ["move)", "moves)", "step)", "steps)"].contains(&noun.trim_end())
    };
    match line.rsplit_once('(') {
        Some((moves, aside)) if is_count(aside) => moves,
        _ => line,
    }
}

fn is_step_word(word: &str) -> bool {
    ["step", "move", "slide"].iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// `3.`, `3)` or `3:`.
fn is_step_number(word: &str) -> bool {
    word.strip_suffix(['.', ')', ':']).is_some_and(|digits| !digits.is_empty() && leading_digits(digits) == digits)
}

/// The words after `name` in a label such as `Step 3`, `Move 3:` or `Move 3 of 9:`. `Move 3` alone names a tile.
fn step_label_length(name: &str, after: &[&str]) -> usize {
    let is_number = |word: &str| !leading_digits(word).is_empty() && !has_direction(word);
    match *after {
        [number, "of", total] if is_number(number) && is_number(total) => 3,
        [number, ..] if name.eq_ignore_ascii_case("step") && is_number(number) => 1,
        [number, _, ..] if is_number(number) && number.ends_with([':', ')']) => 1,
        _ => 0,
    }
}

fn has_direction(word: &str) -> bool {
    word.contains(|c: char| !c.is_ascii_digit() && !is_separator(c))
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

fn is_separator(c: char) -> bool {
    // The last is the selector that makes an arrow an emoji.
    is_filler(c) || matches!(c, ',' | ';' | ':' | '/' | '|' | '-' | '=' | '*' | '>' | '.' | '\u{fe0f}')
}

/// Adds a line of nothing but capital letters, as `ULL` or `U L L`, and says whether it was one. This is the fast path
/// for solutions of millions of moves: no loop here has a branch that depends on the letter.
fn push_letters(line: &str, moves: &mut Moves) -> bool {
    let is_letter = |byte: u8| matches!(byte, b'U' | b'D' | b'L' | b'R');
    let move_of =
        |byte: u8| Move::from_bits(u8::from(byte == b'D') + 2 * u8::from(byte == b'L') + 3 * u8::from(byte == b'R'));

    if let [first, b' ', ..] = *line.as_bytes() {
        let (pairs, remainder) = line.as_bytes()[1..].as_chunks::<2>();
        let is_spaced = pairs.iter().fold(true, |all, &[space, letter]| all & (space == b' ') & is_letter(letter));
        let is_letters = is_letter(first) && is_spaced && remainder.is_empty();
        if is_letters {
            moves.push(move_of(first));
            moves.extend(pairs.iter().map(|&[_, letter]| move_of(letter)));
        }
        return is_letters;
    }

    let is_letters = line.bytes().fold(!line.is_empty(), |all, byte| all & is_letter(byte));
    if is_letters {
        moves.extend(line.bytes().map(move_of));
    }
    is_letters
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
    let word = step.word();
    let is_spelt_out = text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let length = if is_spelt_out { word.len() } else { first.len_utf8() };
    Some((step, &text[length..]))
}

impl FromStr for Moves {
    type Err = ReadError;

    /// Reads letters, runs, words or arrows, each as the way that the tile slides unless the text says that it moves
    /// the blank. Tile numbers are an error, because only a board can turn them into directions.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        match parse(&plain_text(text)?, 1)? {
            WrittenMoves::Directions(moves) | WrittenMoves::Declared(moves) => Ok(moves),
            WrittenMoves::Tiles(_) | WrittenMoves::Slides { .. } => Err(Cause::TilesWithoutBoard.into()),
        }
    }
}
