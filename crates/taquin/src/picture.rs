//! Pictures of a board, and animations of a solution. Each is drawn once, as SVG, and other kinds are made from that.

mod animation;

use std::fmt::Write;

use taquin_core::{Board, Goal, Size};

#[cfg(feature = "cli")]
pub(crate) use self::animation::require_playable;
pub use self::animation::{MAX_MOVES, SPEEDS};
use crate::error::require;
use crate::{Error, raster};

/// The longest side that can be drawn.
pub const MAX_SIDE: usize = 100;

/// A cell's side in the picture's own units, the gap between tiles, and the frame.
const CELL: usize = 100;
const GAP: usize = 4;
const FRAME: usize = 10;

/// A picture's longer side in pixels is about this, with cells of a size in this range.
const PIXELS: usize = 400;
const CELL_PIXELS: std::ops::RangeInclusive<usize> = 30..=80;

const FRAME_COLOUR: &str = "#2f3542";
const TILE_COLOUR: &str = "#f4ead5";
const HOME_COLOUR: &str = "#9fd8b4";
const INK: &str = "#22262e";

/// Draws the boards of one goal. A tile that is at home has a colour of its own.
#[derive(Clone, Debug)]
pub struct Painter {
    goal: Board,
}

impl Painter {
    /// A painter for boards of this size and goal.
    pub fn new(size: Size, goal: &Goal) -> Result<Self, Error> {
        require!(
            size.width().max(size.height()) <= MAX_SIDE,
            "a picture has at most {MAX_SIDE} tiles a side, and this board is {size}"
        );
        Ok(Self { goal: goal.board(size)? })
    }

    /// A board as SVG.
    pub fn svg(&self, board: &Board) -> String {
        let mut svg = self.opening(board);
        for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            self.write_tile(&mut svg, tile, cell, ["", ""]);
        }
        svg + "</svg>\n"
    }

    /// A board as PNG.
    pub fn png(&self, board: &Board) -> Result<Vec<u8>, Error> {
        raster::png(&self.svg(board), 1.0)
    }

    /// A cell has a multiple of ten pixels, so that the frame and every cell begin on a whole one.
    fn in_pixels(&self, units: usize) -> usize {
        let size = self.goal.size();
        let cell = (PIXELS / size.width().max(size.height())).clamp(*CELL_PIXELS.start(), *CELL_PIXELS.end());
        units * (cell - cell % 10) / CELL
    }

    fn opening(&self, board: &Board) -> String {
        let [width, height] = [board.size().width(), board.size().height()].map(|cells| cells * CELL + 2 * FRAME);
        format!("{}<title>{board}</title>\n", self.opening_of([0, 0, width, height]))
    }

    /// The start of a picture of this part of the board.
    fn opening_of(&self, [left, top, width, height]: [usize; 4]) -> String {
        let [wide, high] = [width, height].map(|units| self.in_pixels(units));
        let font_size = [52, 46, 36, 28][(self.goal.size().cells() - 1).max(1).ilog10() as usize];
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{wide}\" height=\"{high}\" viewBox=\"{left} {top} {width} {height}\" \
             role=\"img\" font-family=\"DejaVu Sans, Verdana, sans-serif\" font-size=\"{font_size}\" text-anchor=\"middle\">\n\
             <rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"{FRAME_COLOUR}\"/>\n"
        )
    }

    /// A cell's top left corner.
    fn corner(&self, cell: usize) -> String {
        let (row, column) = self.goal.size().row_and_column(cell);
        format!("{} {}", FRAME + column * CELL, FRAME + row * CELL)
    }

    fn colour(&self, tile: u32, cell: usize) -> &'static str {
        if self.goal.tiles()[cell] == tile { HOME_COLOUR } else { TILE_COLOUR }
    }

    /// The last two are put inside the tile's group and inside its square.
    fn write_tile(&self, svg: &mut String, tile: u32, cell: usize, [motion, colouring]: [&str; 2]) {
        let (corner, colour, side, middle) = (self.corner(cell), self.colour(tile, cell), CELL - 2 * GAP, CELL / 2);
        let written = writeln!(
            svg,
            "<g transform=\"translate({corner})\">{motion}<rect x=\"{GAP}\" y=\"{GAP}\" width=\"{side}\" height=\"{side}\" rx=\"12\" \
             fill=\"{colour}\">{colouring}</rect><text x=\"{middle}\" y=\"{middle}\" dy=\"0.36em\" fill=\"{INK}\">{tile}</text></g>"
        );
        written.expect("a string takes any text");
    }
}
