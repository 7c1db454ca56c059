//! Lines whose cells include letters, walls or `?`: `RATE/YOUR/MIND/PLA_`, `1 2 3/4 = 6/7 8 0`, `? ? ?`.
//!
//! Elsewhere a letter is part of a title and `=` ends a label. So a line is taken here only if all of it is cells, and
//! a row of letters only in a text whose boards are lettered.

use super::cell::Cell;
use super::compact;
use super::role::role_of_title;
use super::tokens::{CLOSERS, Token, is_blank_sign, is_filler, tokens, whole_number};
use crate::{Goal, Label, Size};

/// Each of these parts the cells of a row, and two together have an empty cell between them.
const CELL_SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];

/// A word in small letters that is longer than this is a title or a file's name, even with a `_` in it.
const LONGEST_SMALL_WORD: usize = 6;

/// A line of cells, some of which are characters.
pub(crate) struct MarkedLine<'a> {
    /// What stands before the cells, as `Goal` does in `Goal: 1 ?/? ?`.
    pub label: &'a str,
    /// With [`Cell::ROW_BREAK`] between rows.
    pub cells: Vec<Cell>,
    /// Whether it stands between bars.
    pub is_framed: bool,
    /// Whether it is one word.
    is_word: bool,
    /// Whether it is three or more words in capitals, as rows. That is a board even if it has lost its blank.
    pub is_rows_of_capitals: bool,
}

impl<'a> MarkedLine<'a> {
    /// A quick test, which a line of plain numbers fails.
    pub fn could_be(line: &str) -> bool {
        !line.rsplit(':').next().is_some_and(has_tile_digit) || line.bytes().any(|byte| byte == b'=' || byte == b'?')
    }

    /// The line, if it has this form.
    pub fn parse(line: &'a str) -> Option<Self> {
        let line = line.split('#').next()?.trim_matches([' ', '\r', '\u{feff}']);
        let (label, text) = split_label(line);
        let text = text.trim_matches(' ');
        let inside_bars = text.strip_prefix('|').and_then(|text| text.strip_suffix('|'));
        let text = inside_bars.unwrap_or(text);
        let has_letters = !has_tile_digit(text) && text.contains(char::is_alphabetic);

        // 1. Find the rows. Words of one length, as in `RATE YOUR MIND PLA_`, are a row each.
        let mut rows: Vec<Vec<&str>> = rows_of(text).map(fields_of).collect();
        if let [words] = &rows[..]
            && has_letters
            && text.contains(['_', '?'])
            && words.iter().all(|word| word.chars().count() == words[0].chars().count().max(2))
        {
            rows = words.iter().map(|&word| vec![word]).collect();
        }

        // 2. Read the cells, which are the characters if no row has separators.
        let is_compact = rows.iter().all(|row| row.len() == 1) && inside_bars.is_none();
        let mut cells = Vec::new();
        for field in rows.iter().flat_map(|row| row.iter().map(Some).chain([None])) {
            match field {
                None => cells.push(Cell::ROW_BREAK),
                Some(field) if !is_compact => cells.push(cell_of(field, has_letters)?),
                Some(word) => {
                    let is_hex = !has_letters
                        && text.chars().filter(|&sign| sign != '/').count() > compact::MOST_CELLS_WITHOUT_TILE_11;
                    for sign in word.chars() {
                        let digit = sign.to_digit(16).filter(|_| is_hex).map(Cell);
                        cells.push(digit.or_else(|| cell_of(sign.encode_utf8(&mut [0; 4]), has_letters))?);
                    }
                }
            }
        }
        cells.pop();

        // 3. Leave what is more likely something else: a name, or a board with a remark, as in `123456708=1`.
        let is_word = is_compact && rows.len() == 1;
        let is_name = is_word && text.contains(char::is_lowercase) && cells.len() > LONGEST_SMALL_WORD;
        let has_remark =
            || !is_square(cells.len()) && tokens(text).next().is_some_and(|first| compact::is_long_board(&first));
        let is_title = line.starts_with("```")
            || (label.is_empty() && line.contains(char::is_lowercase) && role_of_title(line).is_some());
        let is_rows_of_capitals = is_compact && rows.len() > 2 && !text.contains(char::is_lowercase);
        let is_marked = cells.iter().any(|cell| cell.is_character());
        let is_other =
            is_name || (is_word && has_remark()) || is_title || Goal::named(text).is_some_and(|_| !label.is_empty());
        (is_marked && !is_other).then_some(Self {
            label,
            cells,
            is_framed: inside_bars.is_some(),
            is_word,
            is_rows_of_capitals,
        })
    }

    /// Whether a text's boards are of letters: it has letters and a blank or `?`, and no row of numbers.
    pub fn is_lettered(text: &str) -> bool {
        let first_lines = || text.lines().filter(|line| !line.trim().is_empty()).take(2 * Size::MAX_SIDE);
        let has_numbers = |line: &str| {
            let (_, cells) = split_label(line.split('#').next().unwrap_or(""));
            let count = |is_counted: fn(&Token) -> bool| tokens(cells).filter(is_counted).count();
            cells.bytes().filter(u8::is_ascii_digit).nth(2).is_some()
                && count(|token| token.is_numeral()) > count(|token| token.is_word())
        };
        // A list is one line, however it is indented.
        let list = Some(text).filter(|text| text.trim_start().starts_with('['));
        let marked_lines = || first_lines().chain(list).filter_map(MarkedLine::parse);
        // One letter alone is more likely a slip.
        let letters = marked_lines().flat_map(|line| line.cells).filter(|cell| Label(cell.0).is_letter()).take(2);
        !first_lines().any(has_numbers) && letters.count() > 1 && marked_lines().any(|line| line.shows_blank())
    }

    /// Whether the line is cells, given the lines round it. Words are not, unless they make a whole board or the text
    /// is lettered, and walls alone may be a rule.
    pub fn is_surely_cells(&self, is_text_lettered: bool, neighbours: [&str; 2]) -> bool {
        if self.cells.iter().all(|cell| cell.0 == Label::WALL.0) {
            let is_like = |line: &&str| match self.is_word {
                true => is_text_lettered && line.trim().chars().count() == self.cells.len(),
                false => fields_of(line.trim().trim_matches('|')).len() == self.cells.len(),
            };
            // With no lines round it, it is an item of a list.
            return neighbours.iter().any(is_like) || neighbours == ["", ""];
        }
        let widths = || self.cells.split(|&cell| cell == Cell::ROW_BREAK).map(<[Cell]>::len);
        let is_grid = widths().count() > 1 && widths().min() == widths().max();
        let has_no_repeats = || self.cells.iter().enumerate().all(|(place, cell)| !self.cells[..place].contains(cell));
        let is_flat_board =
            self.is_word && (9..=36).contains(&self.cells.len()) && is_square(self.cells.len()) && has_no_repeats();
        !self.has_letters()
            || is_text_lettered
            || self.is_rows_of_capitals
            || (self.shows_blank() && (is_grid || is_flat_board))
    }

    fn has_letters(&self) -> bool {
        self.cells.iter().any(|cell| Label(cell.0).is_letter())
    }

    fn shows_blank(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_blank() || cell.0 == Label::ANY.0 || *cell == Cell::EMPTY)
    }
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

fn has_tile_digit(text: &str) -> bool {
    text.contains(|sign| ('1'..='9').contains(&sign))
}

/// A line as its label and the rest. A label ends at a colon, or at an `=` that follows a name.
fn split_label(line: &str) -> (&str, &str) {
    let is_name = |(name, rest): &(&str, &str)| {
        let begins_list = rest.trim_start().starts_with(['[', '{', '(']) && !name.contains(['"', '\'']);
        let is_one_token = !name.trim().contains([' ', ',', '/']);
        let has_long_word = name.split(|sign: char| !sign.is_alphabetic()).any(|word| word.len() > 2);
        let is_before_numbers = name.trim_start().starts_with(char::is_alphabetic)
            && has_tile_digit(rest)
            && (is_one_token || has_long_word);
        role_of_title(name).is_some() || begins_list || is_before_numbers
    };
    line.split_once(':').or_else(|| line.split_once('=').filter(is_name)).unwrap_or(("", line))
}

/// The rows of a line: between slashes, in inner brackets, or between `;` or `|` with several cells in each.
fn rows_of(text: &str) -> impl Iterator<Item = &str> {
    let parts_rows = |&separator: &char| {
        !text.contains('/') && text.contains(separator) && text.split(separator).any(|row| fields_of(row).len() > 1)
    };
    let separator = [';', '|'].into_iter().find(parts_rows).unwrap_or('/');
    let is_list = text.contains(CLOSERS);
    let rows = text.split(move |sign| sign == separator || CLOSERS.contains(&sign));
    // In a list of lists, one comma parts a row from the one before. Any other comma may have an empty cell beside it.
    let rows = rows.map(move |row| row.trim_start_matches(' ').strip_prefix(',').filter(|_| is_list).unwrap_or(row));
    rows.map(|row| row.trim_matches(|sign| is_filler(sign) && sign != '\t')).filter(|row| !row.is_empty())
}

fn fields_of(row: &str) -> Vec<&str> {
    match CELL_SEPARATORS.into_iter().find(|&separator| row.contains(separator)) {
        Some(separator) => row.split(separator).map(|field| field.trim_matches(is_filler)).collect(),
        None => row.split(is_filler).filter(|field| !field.is_empty()).collect(),
    }
}

/// Among letters, `B` and `X` are letters too, and no signs for the blank.
fn cell_of(field: &str, has_letters: bool) -> Option<Cell> {
    let character = field.parse().ok().and_then(Label::of_char).filter(|label| has_letters || !label.is_letter());
    match (character, whole_number(field)) {
        (Some(label), _) => Some(Cell(label.0)),
        (_, Some(number)) => Some(u32::try_from(number).map_or(Cell::BLANK, Cell)),
        _ if field.is_empty() => Some(Cell::EMPTY),
        _ => is_blank_sign(field).then_some(Cell::BLANK),
    }
}
