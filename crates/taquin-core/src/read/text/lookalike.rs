//! Text that is no board that can be read, but has too many of a board's tiles to be skipped as a title or a note.
//!
//! A board is told by being nearly a permutation: almost every cell holds a different number, and none is above the
//! count of cells. Dates, times and measurements seldom are.

/// With fewer cells, too much other text would be a permutation by chance.
const FEWEST_CELLS: usize = 8;

/// The most cells that one digit or letter each can number.
const MOST_COMPACT_CELLS: usize = 36;

/// Whether a line of prose is, or holds, a board in some form.
pub(crate) fn could_be_board(line: &str) -> bool {
    let is_about_seed = || line.to_lowercase().contains("seed");
    let numbers = numbers_in(line);
    // Numbers in order are the names of columns.
    let has_tiles = numbers.len() >= FEWEST_CELLS && !numbers.is_sorted() && misfits(&numbers) <= numbers.len() / 8;
    has_tiles || (runs(line).any(could_be_compact) && !is_about_seed()) || is_lettered(line)
}

/// Whether a field has most of the tiles of a board of so many cells, with or without anything between them.
pub(crate) fn has_most_tiles(field: &str, cells: usize) -> bool {
    let count_fitting = |mut tiles: Vec<Option<usize>>| {
        tiles.retain(|tile| tile.is_some_and(|tile| tile <= cells));
        tiles.sort_unstable();
        tiles.dedup();
        tiles.len()
    };
    let is_compact = |run: &&str| compact_cells(run).len().abs_diff(cells) <= 1 && !is_decimal(run);
    let is_like_compact = runs(field).filter(is_compact).any(|run| count_fitting(compact_cells(run)) + 1 >= cells);
    is_like_compact || count_fitting(numbers_in(field)) >= (cells * 3 / 4).max(3)
}

/// The mark that would cut a compact board in two, as in `1243#5678`, and leave a smaller one.
pub(crate) fn mark_inside_board(line: &str) -> Option<&str> {
    const MARKS: [char; 3] = ['#', '=', ':'];
    let is_cut_board = |run: &&str| {
        let cells = compact_cells(run);
        let has_shape = (2..cells.len()).any(|width| cells.len().is_multiple_of(width));
        let marks = run.matches(MARKS).count();
        !run.starts_with('#') && marks > 0 && has_shape && could_be_compact(run) && misfits(&cells) == marks
    };
    if line.starts_with('#') || !MARKS.iter().any(|&mark| line.contains(mark)) {
        return None;
    }
    let uncommented = line.split(" #").next()?;
    let cut_board = runs(uncommented).find(is_cut_board)?;
    cut_board.matches(MARKS).next()
}

/// Whether a line would be a square board if its `#` were a cell. A whole board after a `#` is only a comment.
pub(crate) fn is_board_with_hash(line: &str) -> bool {
    let line = line.trim();
    let is_compact = !line.contains([' ', ',', '\t', ';']);
    if !line.contains('#') || (!is_compact && line.contains(char::is_alphabetic)) {
        return false;
    }
    let cells = if is_compact { compact_cells(line) } else { [numbers_in(line), vec![None]].concat() };
    let is_square = cells.len() > FEWEST_CELLS && cells.len().isqrt().pow(2) == cells.len();
    let names_columns = line.starts_with('#') && cells.iter().flatten().is_sorted();
    is_square && !names_columns && misfits(&cells) == 1
}

/// The stretches of a text between spaces, quotes and field separators.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|\"'".contains(c))
}

fn could_be_compact(run: &str) -> bool {
    let cells = compact_cells(run);
    let allowed = if cells.len() < 16 { 1 } else { cells.len() / 4 };
    (FEWEST_CELLS..=MOST_COMPACT_CELLS).contains(&cells.len()) && misfits(&cells) <= allowed && !is_decimal(run)
}

fn is_decimal(run: &str) -> bool {
    run.contains('.') && run.parse::<f64>().is_ok()
}

/// A number for each digit or letter.
fn compact_cells(run: &str) -> Vec<Option<usize>> {
    let cells = run.chars().filter(|&c| c != '/').take(MOST_COMPACT_CELLS + 2);
    cells.map(|c| c.to_digit(36).map(|tile| tile as usize)).collect()
}

/// The numbers in a text, but for those that end a name such as `c12`.
fn numbers_in(text: &str) -> Vec<Option<usize>> {
    let pieces = text.split(|c: char| !c.is_ascii_alphanumeric());
    pieces.filter(|piece| piece.starts_with(|c: char| c.is_ascii_digit())).map(|digits| digits.parse().ok()).collect()
}

/// The cells that hold no number, one that is too large, or one that is repeated.
fn misfits(cells: &[Option<usize>]) -> usize {
    let mut is_seen = vec![false; cells.len() + 1];
    let mut fits = |cell: &Option<usize>| {
        cell.and_then(|tile| is_seen.get_mut(tile)).is_some_and(|is_seen| !std::mem::replace(is_seen, true))
    };
    cells.iter().filter(|cell| !fits(cell)).count()
}

/// Whether a line is letters and one blank: `RATE/YOUR/MIND/PLA_`, or `A B C D E F G _ H`.
fn is_lettered(line: &str) -> bool {
    let cells = |text: &str| -> Vec<Option<usize>> {
        let number = |c: char| c.to_digit(36).and_then(|value| (value as usize).checked_sub(9));
        text.chars().filter(|c| !" ,/".contains(*c)).map(number).collect()
    };
    let widths: Vec<usize> = line.split('/').map(|row| cells(row).len()).collect();
    let has_rows = widths.len() > 2 && widths.iter().all(|&width| width == widths[0]);
    let all = cells(line);
    line.matches('_').count() == 1 && all.len() >= FEWEST_CELLS && (has_rows || misfits(&all) == 1)
}
