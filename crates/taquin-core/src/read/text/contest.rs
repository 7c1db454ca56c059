//! The lines of programming contests: `WIDTH,HEIGHT,CELLS`, with a digit or a letter for each cell and `=` for a wall.

use super::cell::Cell;
use crate::{Label, Size};

/// A spreadsheet may save the fields with any of these between them and after them, and in quotes.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '"' || SEPARATORS.contains(&c)
}

pub(crate) struct ContestLine<'a> {
    pub size: Size,
    cells: &'a str,
}

impl<'a> ContestLine<'a> {
    /// The line, if it has this form, whether or not its cells are as many as it says.
    pub fn parse(line: &'a str) -> Option<Self> {
        let mut fields = line.splitn(3, SEPARATORS).map(|field| field.trim_matches(is_padding));
        let width = fields.next()?.parse().ok()?;
        let height = fields.next()?.parse().ok()?;
        let size = Size::new(width, height).ok()?;
        let cells = fields.next()?;
        let are_cells = cells.len() >= 4 && cells.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'=');
        if are_cells { Some(Self { size, cells }) } else { None }
    }

    /// Whether a text is made of such lines. The two numbers could also be an index and a length, so most lines must
    /// have as many cells as the two multiply to.
    pub fn are_in(text: &str) -> bool {
        let vote =
            |line: ContestLine| if line.size.cells() == line.cells.len() && !line.size.is_line() { 1 } else { -1 };
        text.lines().take(100).filter_map(ContestLine::parse).map(vote).sum::<i32>() > 0
    }

    /// The number of lines that head a text of such lines. A contest gives its limits there, and the count of boards.
    pub fn header_lines(text: &str) -> usize {
        let is_header = |line: &&str| {
            let is_count = |field: &str| field.parse::<u64>().is_ok_and(|number| number > 0);
            let mut fields = line.split(is_padding).filter(|field| !field.is_empty());
            // Three fields are a board, though perhaps a damaged one.
            fields.clone().count() != 3 && fields.all(is_count)
        };
        text.lines().take_while(is_header).count()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.chars().map(|c| Cell(c.to_digit(36).unwrap_or(Label::WALL.0)))
    }
}
