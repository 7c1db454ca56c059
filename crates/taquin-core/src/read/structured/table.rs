//! Tables whose header row says which columns hold the board: one named `board`, or a numbered one for each cell.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::record::{self, BOARD_NAMES, MOVES_NAMES, SIZE_NAMES, SolutionRecord};
use crate::read::boards::Boards;
use crate::read::error::ReadError;
use crate::read::layout::goals::{self, BlockStart};
use crate::read::options::Context;
use crate::read::text::positions;
use crate::read::text::role::{Role, is_same_name, names_goal, role_of};
use crate::read::text::tokens::starts_comment;
use crate::read::{layout, scan};

/// How far down the header may be, below titles and comments.
const HEADER_DEPTH: usize = 30;
const LONGEST_HEADER: usize = 1 << 16;

struct Table<'a> {
    /// The columns' names, in lower case.
    names: Vec<String>,
    /// The numbered columns of a goal's cells, in order.
    goal_cell_columns: Vec<usize>,
    header_line: usize,
    delimiter: u8,
    /// The text below the header.
    body: &'a str,
}

/// The boards of a table, or `None` if the text has no header that tells where they are.
pub(crate) fn read(text: &str, context: &Context) -> Option<Result<Boards, ReadError>> {
    let table =
        Table::find(text, context, |table| table.cell_columns().is_some() || table.board_column(context).is_some())?;
    let mut titles = text.lines().zip(1..table.header_line);
    if let Err(error) = titles.try_for_each(|(title, line)| positions::refuse(title, line)) {
        return Some(Err(error));
    }
    Some(match table.cell_columns() {
        Some(columns) => table.read_cell_columns(&columns, context),
        None => Ok(table.read_board_column(table.board_column(context)?, context)),
    })
}

/// The solutions in a table, or `None` unless it has a `moves` column among others.
pub(crate) fn solutions(text: &str, context: &Context) -> Option<Vec<SolutionRecord>> {
    let table = Table::find(text, context, |table| table.names.len() > 1 && table.column(&MOVES_NAMES).is_some())?;
    let columns = ["board", "goal", "length", "moves_of", "status"].map(|name| table.column(&[name]));
    let moves_column = table.column(&MOVES_NAMES)?;
    let solution = |(line, row): (usize, StringRecord)| {
        let [board, goal, length, moves_of, status] = columns.map(|column| row.get(column?).map(str::to_owned));
        // Moves that hold commas and are not in quotes spill past the header. Only in the last column are they sure.
        let has_spilt = row.iter().skip(table.names.len()).any(|field| !field.is_empty());
        let moves = if !has_spilt {
            row.get(moves_column).map(str::to_owned)
        } else if moves_column + 1 == table.names.len() {
            Some(row.iter().skip(moves_column).collect::<Vec<_>>().join(" "))
        } else {
            None
        };
        // An empty field is zero moves only if the board was solved and its moves were written down.
        let is_solution = status.is_none_or(|status| status == "solved") && moves_of.as_deref() != Some("");
        let moves = moves.filter(|moves| !moves.is_empty() || is_solution);
        SolutionRecord { line, board, goal, length, moves, moves_of }
    };
    Some(table.rows().map(solution).collect())
}

impl<'a> Table<'a> {
    /// Tries each of the first lines as the header, until one makes a table that `is_wanted`.
    fn find(text: &'a str, context: &Context, is_wanted: impl Fn(&Self) -> bool) -> Option<Self> {
        let mut body = text;
        for (line, header_line) in text.split_inclusive('\n').take(HEADER_DEPTH).zip(1..) {
            body = &body[line.len()..];
            if line.len() > LONGEST_HEADER || line.starts_with("# ") {
                continue;
            }
            if !line.contains(char::is_alphabetic) {
                // Numbers come first, so whatever follows is no header, and to skip them would lose boards.
                if numbers(line).nth(3).is_some() {
                    return None;
                }
                continue;
            }
            // A header of one name shows no delimiter, and the whole of each line is its field.
            let delimiter = b",;\t|".iter().copied().max_by_key(|&byte| line.matches(char::from(byte)).count());
            let delimiter = delimiter.filter(|&byte| line.contains(char::from(byte))).unwrap_or(0);
            let header = records(line, delimiter).next().unwrap_or_default();
            let names: Vec<String> = header.iter().map(str::to_lowercase).collect();
            let table = Self { goal_cell_columns: goal_cell_columns(&names), names, header_line, delimiter, body };
            if is_wanted(&table) {
                return Some(table);
            }
            if record::board_in(line, header_line, &context.for_field(None)).is_ok() {
                return None;
            }
        }
        None
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|wanted| self.names.iter().position(|name| is_same_name(name, wanted)))
    }

    /// A column with a board's name and boards in it. `Board` may as well be the title of a grid, or a row's label.
    fn board_column(&self, context: &Context) -> Option<usize> {
        let is_header = self.names.iter().all(|name| name.parse::<f64>().is_err());
        if !is_header {
            return None;
        }
        let has_others = self.names.iter().filter(|name| !name.is_empty()).count() > 1;
        let holds_boards = |&column: &usize| {
            let is_board = |field: &str| record::board_in(field, 0, &context.for_field(None)).is_ok();
            let is_wanted = |field: &str| {
                if has_others { record::has_cells(field) } else { is_board(field) && field.contains('\n') }
            };
            self.rows().take(HEADER_DEPTH).any(|(_, row)| row.get(column).is_some_and(is_wanted))
        };
        // `Start: 1 2 3 0` is a labelled board, and no header.
        let is_start = |name: &str| role_of(name) == Some(Role::Start) && !record::has_cells(name);
        let starts = || (0..self.names.len()).filter(|&column| is_start(&self.names[column]));
        let mut named = BOARD_NAMES.iter().filter_map(|name| self.column(&[name])).chain(starts());
        match named.find(holds_boards) {
            // Among other columns, one called `board` is taken at its word even if no board in it is good.
            None if has_others => self.column(&["board"]),
            found => found,
        }
    }

    /// The columns named alike but for their numbers, such as `c0` to `c8` or `r1c1` to `r3c3`, in numerical order.
    fn cell_columns(&self) -> Option<Vec<usize>> {
        let stem =
            |column: usize| if self.goal_cell_columns.contains(&column) { None } else { stem_of(&self.names[column]) };
        let stems: Vec<_> = (0..self.names.len()).map(stem).collect();
        // Cells are most of the numbered columns and stand together, so the middle one is a cell.
        let numbered = stems.iter().flatten().count();
        let common = stems.iter().flatten().nth(numbered / 2)?;
        let mut columns: Vec<_> = (0..stems.len()).filter(|&column| stems[column].as_ref() == Some(common)).collect();
        if columns.len() < 3 {
            return None;
        }
        let (_, first_row) = self.rows().next().filter(|(_, row)| row.len() > columns[columns.len() - 1])?;
        let is_header = match common.as_str() {
            "" => self.numbers_are_names(&columns, &first_row),
            stem => stem.contains(char::is_alphabetic) && !stem.contains('/'),
        };
        columns.sort_by_cached_key(|&column| numbers(&self.names[column]).collect::<Vec<_>>());
        if is_header { Some(columns) } else { None }
    }

    /// Whether a line such as `id,0,1,2,3` is a header, although `easy,0,1,2,3` is a board.
    fn numbers_are_names(&self, columns: &[usize], first_row: &StringRecord) -> bool {
        let written = || columns.iter().flat_map(|&column| numbers(&self.names[column]));
        let counts_up = (0..=1).any(|from| written().zip(from..).all(|(number, expected)| number == expected));
        let names_column = |(name, field): (&String, &str)| {
            let is_above_number =
                name.starts_with(char::is_alphabetic) && name.len() > 1 && field.parse::<f64>().is_ok();
            is_above_number || ["name", "id", "label"].contains(&name.as_str())
        };
        counts_up && self.names.iter().zip(first_row).any(names_column)
    }

    /// Each row with its line, but for empty rows, comments, Markdown's rule and repeats of the header.
    fn rows(&self) -> impl Iterator<Item = (usize, StringRecord)> {
        let is_data = |row: &StringRecord| {
            let is_header = row.iter().zip(&self.names).all(|(field, name)| field.eq_ignore_ascii_case(name));
            let is_comment = starts_comment(&row[0]) && (row.len() < self.names.len() || row[0].starts_with("# "));
            row.as_slice().contains(char::is_alphanumeric) && !is_header && !is_comment
        };
        records(self.body, self.delimiter).filter(is_data).map(|row| (self.line_of(&row), row))
    }

    fn line_of(&self, row: &StringRecord) -> usize {
        let Some(position) = row.position() else { return self.header_line };
        // The position is where the last row ended, before any empty lines.
        let breaks = self.body.bytes().skip(position.byte() as usize).take_while(|byte| b"\r\n".contains(byte));
        self.header_line + position.line() as usize + breaks.filter(|&byte| byte == b'\n').count()
    }

    fn read_board_column(&self, column: usize, context: &Context) -> Boards {
        let size_columns = SIZE_NAMES.map(|names| self.column(names));
        let goal_columns = self.goal_columns();
        let mut boards = Boards::default();
        let mut rows_with_roles = Vec::new();
        for (line, row) in self.rows() {
            let field = row.get(column).unwrap_or_default();
            let size_fields = size_columns.map(|column| row.get(column?));
            boards.push_board(match record::context_for(size_fields, context) {
                Ok(own) => record::board_in(field, line, &own),
                Err(cause) => Err(cause.at(line)),
            });
            let last = boards.len() - 1;
            record::give_goal(&mut boards, last..last + 1, self.goal_fields(&goal_columns, &row), line, context);
            // Starts and goals may have a row each, and a column that says which. A `goal` may also be a board's name.
            let names_role = |field: &&str| ["start", "initial", "goal"].iter().any(|role| is_same_name(field, role));
            let role = match row.iter().find(names_role) {
                Some(field) if names_goal(field) => Role::LikelyGoal,
                Some(_) => Role::Start,
                None => continue,
            };
            rows_with_roles.push(BlockStart { line, entry: last, role: Some(role) });
        }
        goals::assign(&rows_with_roles, &[], boards, context)
    }

    /// The columns that may hold a whole goal.
    fn goal_columns(&self) -> Vec<usize> {
        let is_whole = |column: &usize| names_goal(&self.names[*column]) && !self.goal_cell_columns.contains(column);
        (0..self.names.len()).filter(is_whole).collect()
    }

    /// The fields of a row that may hold its goal, each with its name. A goal's cell columns are joined into one.
    fn goal_fields<'r>(
        &'r self,
        columns: &'r [usize],
        row: &'r StringRecord,
    ) -> impl Iterator<Item = (&'r str, Cow<'r, str>)> {
        let cells: Vec<&str> = self.goal_cell_columns.iter().filter_map(|&column| row.get(column)).collect();
        let whole = columns.iter().filter_map(|&column| Some((&*self.names[column], row.get(column)?.into())));
        whole.chain([("goal cells", cells.join(",").into())])
    }

    /// Writes the cells out again on their own lines, since the rows may be boards or the rows of one.
    fn read_cell_columns(&self, columns: &[usize], context: &Context) -> Result<Boards, ReadError> {
        let size_columns = SIZE_NAMES.map(|names| self.column(names));
        positions::refuse(&self.names[columns[0]], self.header_line)?;
        let mut text = String::new();
        let mut lines_written = 1;
        for (line, row) in self.rows() {
            // Each row keeps its line number, for errors.
            text.extend((lines_written..line).map(|_| '\n'));
            lines_written = lines_written.max(line);
            let size_fields = size_columns.map(|column| row.get(column?));
            let own = record::context_for(size_fields, context).map_err(|cause| cause.at(line))?;
            if context.size.is_none()
                && let Some(size) = own.size
            {
                text += &format!("{size}:");
            }
            let cells: Vec<_> = columns.iter().filter_map(|&column| row.get(column)).collect();
            text += &cells.join(",").replace('\n', " ");
        }
        let boards = layout::read(scan::scan(&text, 1, context), &context.for_field(context.size))?;
        Ok(self.with_goals(boards, context))
    }

    /// Gives each board the goal in its row, if each row was a board.
    fn with_goals(&self, mut boards: Boards, context: &Context) -> Boards {
        let columns = self.goal_columns();
        if (columns.is_empty() && self.goal_cell_columns.is_empty()) || self.rows().count() != boards.len() {
            return boards;
        }
        for (index, (line, row)) in self.rows().enumerate() {
            record::give_goal(&mut boards, index..index + 1, self.goal_fields(&columns, &row), line, context);
        }
        boards
    }
}

/// A numbered name without its numbers.
fn stem_of(name: &str) -> Option<String> {
    Some(name.replace(|c: char| c.is_ascii_digit(), "")).filter(|stem| stem != name)
}

/// Columns such as `goal_1` to `goal_9`, or `g1` to `g9` beside `s1` to `s9`, in numerical order.
fn goal_cell_columns(names: &[String]) -> Vec<usize> {
    let has_stem = |name: &String, letter: &str| stem_of(name).is_some_and(|stem| is_same_name(&stem, letter));
    let has_start = names.iter().any(|name| has_stem(name, "s"));
    let is_goal_cell =
        |name: &String| (stem_of(name).is_some() && names_goal(name)) || (has_start && has_stem(name, "g"));
    let mut columns: Vec<usize> = (0..names.len()).filter(|&column| is_goal_cell(&names[column])).collect();
    columns.sort_by_cached_key(|&column| numbers(&names[column]).collect::<Vec<_>>());
    if columns.len() < 3 { Vec::new() } else { columns }
}

fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// Reading from memory with rows of any length, the only error is bad UTF-8, which a `str` cannot have.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter);
    builder.from_reader(text.as_bytes()).into_records().flatten()
}
