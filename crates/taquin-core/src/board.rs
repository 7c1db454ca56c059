//! The one public board type. Engines pack it privately.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

use crate::{Label, Move, Size};

/// An arrangement of tiles and one blank, `0`. It prints as `1 2 3/4 5 6/7 8 0`.
///
/// An *ordinary* board has the tiles `1..cells`, once each. Any other has [labels](Label) of its own: repeated numbers,
/// letters, walls or, as a goal, `?`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    blank: u32,
    is_ordinary: bool,
    tiles: Vec<u32>,
}

/// Why a list of tiles is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum BoardError {
    #[error("a {size} board has {} cells, but {found} were given", size.cells())]
    WrongCount { size: Size, found: usize },
    #[error("{} for a {size} board, whose tiles go up to {}", out_of_range(*tile), size.cells() - 1)]
    TooLarge { size: Size, tile: u32, cell: usize },
    #[error(
        "{} is repeated, and {} is missing{}",
        Label(*tile).in_words(),
        Label(*missing).in_words(),
        if *tile == 0 { ONE_BLANK } else { "" }
    )]
    Repeated { tile: u32, cell: usize, missing: u32 },
    #[error("the blank is repeated{ONE_BLANK}")]
    SeveralBlanks { cell: usize },
    #[error("the blank is missing: write it as 0 or _")]
    NoBlank,
}

const ONE_BLANK: &str = "; boards with several blanks are not served: a wall is =, and in a goal any tile is ?";

/// [`Board::tile_of`] gives `u32::MAX` for a number that does not fit a tile, so that value is not quoted.
fn out_of_range(tile: u32) -> String {
    if tile == u32::MAX { "a number is out of range".to_owned() } else { format!("tile {tile} is too large") }
}

/// A move that would slide a tile in from beyond the edge, or from a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} is impossible: no tile can slide {}", index + 1, step.word())]
pub struct IllegalMove {
    /// How many moves were made before it.
    pub index: u64,
    /// The move.
    pub step: Move,
}

impl Board {
    /// An ordinary board from its tiles, row by row, with 0 for the blank.
    pub fn new(size: Size, tiles: Vec<u32>) -> Result<Self, BoardError> {
        if tiles.len() != size.cells() {
            return Err(BoardError::WrongCount { size, found: tiles.len() });
        }
        let mut seen = vec![false; tiles.len()];
        let mut repeated = None;
        for (cell, &tile) in tiles.iter().enumerate() {
            let seen = seen.get_mut(tile as usize).ok_or(BoardError::TooLarge { size, tile, cell })?;
            if std::mem::replace(seen, true) {
                repeated.get_or_insert(cell);
            }
        }
        match repeated.zip(seen.iter().position(|seen| !seen)) {
            Some((cell, missing)) => Err(BoardError::Repeated { tile: tiles[cell], cell, missing: missing as u32 }),
            None => Ok(Self::from_permutation(size, tiles)),
        }
    }

    /// A board from any [labels](Label), row by row. It has one blank, or as a goal with a `?` perhaps none.
    pub fn labelled(size: Size, tiles: Vec<u32>) -> Result<Self, BoardError> {
        if tiles.len() != size.cells() {
            return Err(BoardError::WrongCount { size, found: tiles.len() });
        }
        if let Some(cell) = tiles.iter().position(|&tile| !Label(tile).is_valid()) {
            return Err(BoardError::TooLarge { size, tile: u32::MAX, cell });
        }
        let cells_with = |label: Label| tiles.iter().enumerate().filter(move |(_, tile)| **tile == label.0);
        if let Some((cell, _)) = cells_with(Label::BLANK).nth(1) {
            return Err(BoardError::SeveralBlanks { cell });
        }
        let (blank, _) = cells_with(Label::BLANK)
            .next()
            .or_else(|| cells_with(Label::ANY).next_back())
            .ok_or(BoardError::NoBlank)?;
        let mut seen = vec![false; tiles.len()];
        let is_ordinary =
            tiles.iter().all(|&tile| seen.get_mut(tile as usize).is_some_and(|seen| !std::mem::replace(seen, true)));
        Ok(Self { size, blank: blank as u32, is_ordinary, tiles })
    }

    /// The tile that a number in an array of boards stands for: the blank may be 0, -1 or the number of cells. Any
    /// other that is out of range gives a tile that no board has.
    #[inline]
    pub fn tile_of(number: i64, cells: usize) -> u32 {
        if number == -1 || number == cells as i64 {
            0
        } else if (0..=Label::MAX_NUMBER.into()).contains(&number) {
            number as u32
        } else {
            u32::MAX
        }
    }

    /// The tiles that the numbers of one board stand for. They are as in [`Self::tile_of`], unless the blank is -1 and
    /// the tiles count from 0: then each is one more.
    #[inline]
    pub fn tiles_of(numbers: &[i64]) -> impl Iterator<Item = u32> {
        let cells = numbers.len();
        let counts_from_zero =
            numbers.contains(&-1) && numbers.contains(&0) && numbers.iter().all(|&number| number < cells as i64 - 1);
        let shift = i64::from(counts_from_zero);
        numbers.iter().map(move |&number| Self::tile_of(if number < -1 { number } else { number + shift }, cells))
    }

    /// For tiles already known to be a permutation of `0..cells`.
    pub(crate) fn from_permutation(size: Size, tiles: Vec<u32>) -> Self {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a permutation holds 0");
        Self { size, blank: blank as u32, is_ordinary: true, tiles }
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles, row by row, with 0 for the blank.
    #[inline]
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The same, as labels.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = Label> + Clone + '_ {
        self.tiles.iter().copied().map(Label)
    }

    /// Whether its tiles are `1..cells`, once each.
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        self.is_ordinary
    }

    /// Whether each tile has a number of its own, by which a move can name it.
    pub fn has_numbered_tiles(&self) -> bool {
        self.is_ordinary || (!self.labels().any(Label::is_letter) && self.repeated_tile().is_none())
    }

    /// The ordinary board whose tiles are in the same order as its own. `None` if it has walls or repeats a tile.
    pub fn renumbered(&self) -> Option<Self> {
        if self.is_ordinary {
            return Some(self.clone());
        }
        let sorted = self.sorted_tiles();
        let number = |tile: &u32| sorted.binary_search(tile).map_or(0, |place| place as u32 + 1);
        Self::new(self.size, self.tiles.iter().map(number).collect()).ok()
    }

    /// The lowest tile that it has more than once.
    pub(crate) fn repeated_tile(&self) -> Option<Label> {
        self.sorted_tiles().array_windows().find(|[one, next]| one == next).map(|&[tile, _]| Label(tile))
    }

    /// Its tiles in order, without the blank, walls and `?`.
    pub(crate) fn sorted_tiles(&self) -> Vec<u32> {
        let mut tiles: Vec<u32> = self.tiles.iter().copied().filter(|&tile| Label(tile).is_tile()).collect();
        tiles.sort_unstable();
        tiles
    }

    /// The blank's cell. For a goal that lets it end on any `?`, the last of those.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank as usize
    }

    /// The cell of each tile, indexed by tile.
    ///
    /// # Panics
    ///
    /// It may, unless the board is ordinary.
    pub fn cells_of_tiles(&self) -> Vec<u32> {
        let mut cells = vec![0; self.tiles.len()];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            cells[tile as usize] = cell as u32;
        }
        cells
    }

    /// Makes a move and returns the tile that slid, or returns `None` if no tile can slide that way.
    #[inline]
    pub fn slide(&mut self, step: Move) -> Option<u32> {
        let from = self.size.blank_after(self.blank(), step).filter(|&from| self.tiles[from] != Label::WALL.0)?;
        let tile = std::mem::take(&mut self.tiles[from]);
        self.tiles[self.blank as usize] = tile;
        self.blank = from as u32;
        Some(tile)
    }

    /// The board after some moves.
    pub fn after(&self, moves: impl IntoIterator<Item = Move>) -> Result<Self, IllegalMove> {
        // A solution may have billions of moves, so the blank's row and column are updated without dividing, and its
        // cell is cleared only at the end.
        let size = self.size;
        let mut tiles = self.tiles.clone();
        let mut blank = self.blank();
        let (mut row, mut column) = size.row_and_column(blank);
        let offsets = Move::ALL.map(|step| size.blank_offset(step));
        for (index, step) in (0..).zip(moves) {
            row = row.wrapping_add_signed([1, -1, 0, 0][step as usize]);
            column = column.wrapping_add_signed([0, 0, 1, -1][step as usize]);
            let from = blank.wrapping_add_signed(offsets[step as usize]);
            if row >= size.height() || column >= size.width() || tiles[from] == Label::WALL.0 {
                return Err(IllegalMove { index, step });
            }
            tiles[blank] = tiles[from];
            blank = from;
        }
        tiles[blank] = 0;
        Ok(Self { size, tiles, blank: blank as u32, is_ordinary: self.is_ordinary })
    }

    /// Whether each cell holds what a goal of the same size has there, or the goal has a `?`.
    pub fn matches(&self, goal: &Self) -> bool {
        if goal.is_ordinary {
            return self == goal;
        }
        self.size == goal.size
            && self.labels().zip(goal.labels()).all(|(label, wanted)| wanted == label || wanted == Label::ANY)
    }

    /// The characters in its longest label.
    pub fn label_width(&self) -> usize {
        let largest = self.tiles.iter().copied().filter(|&tile| tile <= Label::MAX_NUMBER).fold(1, u32::max);
        largest.ilog10() as usize + 1
    }

    /// The board drawn as a grid, a row a line, such as `| 9|13|  |14|`.
    pub fn drawn(&self) -> String {
        let digits = self.label_width();
        let mut text = String::new();
        for row in self.tiles.chunks(self.size.width()) {
            for &tile in row {
                let label = if tile == 0 { String::new() } else { Label(tile).to_string() };
                write!(text, "|{label:>digits$}").expect("a string takes any text");
            }
            text.push_str("|\n");
        }
        text
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_number = |label: Label| label.is_tile() && !label.is_letter();
        if !self.is_ordinary && self.labels().any(Label::is_letter) && !self.labels().any(is_number) {
            let word = |row: &[u32]| row.iter().map(|&tile| Label(tile).as_char().unwrap_or('_')).collect::<String>();
            return f.write_str(&self.tiles.chunks(self.size.width()).map(word).collect::<Vec<_>>().join("/"));
        }
        // One write for the whole board: a formatter call for each tile would dominate a large batch.
        let mut text = Vec::with_capacity(self.tiles.len() * 3 + 1);
        let mut digits = itoa::Buffer::new();
        for row in self.tiles.chunks(self.size.width()) {
            for &tile in row {
                if tile < 100 {
                    // Without a branch on the number of digits, which could not be predicted.
                    let tens = b'0' + tile as u8 / 10;
                    let units = b'0' + tile as u8 % 10;
                    let is_short = tile < 10;
                    text.extend(std::hint::select_unpredictable(is_short, [units, b' ', b' '], [tens, units, b' ']));
                    text.truncate(text.len() - usize::from(is_short));
                } else if let Some(sign) = Label(tile).as_char() {
                    text.extend(sign.encode_utf8(&mut [0; 4]).bytes().chain(*b" "));
                } else {
                    text.extend(digits.format(tile).bytes().chain(*b" "));
                }
            }
            text.pop();
            text.push(b'/');
        }
        text.pop();
        f.write_str(str::from_utf8(&text).expect("digits and separators are text"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

impl Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Board {
    /// Reads only the printed form of a board of any kind, in which a single row is a board one cell high.
    pub(crate) fn deserialize_labelled<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let text = String::deserialize(deserializer)?;
        let is_lettered = text.contains(char::is_alphabetic) && !text.contains(|sign: char| sign.is_ascii_digit());
        let label = |cell: &str| match cell.parse().ok().and_then(Label::of_char) {
            Some(label) => Ok(label.0),
            None if cell == "_" => Ok(0),
            None => cell.parse().map_err(Error::custom),
        };
        let row_of = |row: &str| {
            row.split(if is_lettered { "" } else { " " }).filter(|cell| !cell.is_empty()).map(label).collect()
        };
        let rows: Vec<Vec<u32>> = text.split('/').map(row_of).collect::<Result<_, _>>()?;
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(Error::custom("the board's rows differ in length"));
        }
        let size = Size::new(rows[0].len(), rows.len()).map_err(Error::custom)?;
        Self::labelled(size, rows.concat()).map_err(Error::custom)
    }
}

impl<'de> Deserialize<'de> for Board {
    /// Reads only the printed form of an ordinary board, which is all that stored files have.
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Self { size, tiles, .. } = Self::deserialize_labelled(deserializer)?;
        Self::new(size, tiles).map_err(serde::de::Error::custom)
    }
}
