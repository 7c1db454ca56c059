//! Draws a board as SVG.

use std::fmt::Write;

use taquin_core::{Board, Game, Goal, Label, Size};
use taquin_solve::Error;

use crate::limits::{MAX_SIDE, PictureError};
use crate::raster;

/// A cell's side in the picture's own units, the gap between tiles, and the frame.
pub(crate) const CELL: usize = 100;
const GAP: usize = 4;
pub(crate) const FRAME: usize = 10;

/// A picture's longer side in pixels is about this, with cells of a size in this range.
const PIXELS: usize = 400;
const CELL_PIXELS: std::ops::RangeInclusive<usize> = 30..=80;

/// For tiles of one, two, three and four digits.
const FONT_SIZES: [usize; 4] = [52, 46, 36, 28];
/// For longer numbers, the size is this over their digits.
const LABEL_SPAN: usize = 120;

pub(crate) const FRAME_COLOUR: &str = "#2f3542";
pub(crate) const TILE_COLOUR: &str = "#f4ead5";
pub(crate) const HOME_COLOUR: &str = "#9fd8b4";
pub(crate) const WALL_COLOUR: &str = "#7b8190";
pub(crate) const INK: &str = "#22262e";

/// Draws the boards of one goal. A tile that is at home has a colour of its own.
#[derive(Clone, Debug)]
pub struct Painter {
    pub(crate) goal: Board,
    font_size: usize,
}

impl Painter {
    /// A painter for ordinary boards of this size and goal.
    pub fn new(size: Size, goal: &Goal) -> Result<Self, Error> {
        Self::of(&Goal::Last.board(size)?, goal)
    }

    /// A painter for a board of any kind, and for those that its moves lead to.
    pub fn of(board: &Board, goal: &Goal) -> Result<Self, Error> {
        let size = board.size();
        if size.width().max(size.height()) > MAX_SIDE {
            return Err(PictureError::TooManyTiles(size).into());
        }
        let goal = goal.for_board(board)?;
        Game::new(board, &goal, None)?;
        let font_size = FONT_SIZES.get(board.label_width() - 1).copied().unwrap_or(LABEL_SPAN / board.label_width());
        Ok(Self { goal, font_size })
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
        raster::check_letters(board)?;
        raster::svg_to_png(&self.svg(board), 1.0)
    }

    /// A cell has a multiple of ten pixels, so that the frame and every cell begin on a whole one.
    pub(crate) fn in_pixels(&self, units: usize) -> usize {
        let size = self.goal.size();
        let cell = (PIXELS / size.width().max(size.height())).clamp(*CELL_PIXELS.start(), *CELL_PIXELS.end());
        units * (cell - cell % 10) / CELL
    }

    pub(crate) fn opening(&self, board: &Board) -> String {
        let [width, height] = [board.size().width(), board.size().height()].map(|cells| cells * CELL + 2 * FRAME);
        format!("{}<title>{board}</title>\n", self.opening_of([0, 0, width, height]))
    }

    /// The start of a picture of this part of the board.
    pub(crate) fn opening_of(&self, [left, top, width, height]: [usize; 4]) -> String {
        let [wide, high] = [width, height].map(|units| self.in_pixels(units));
        let font_size = self.font_size;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{wide}\" height=\"{high}\" viewBox=\"{left} {top} {width} {height}\" \
             role=\"img\" font-family=\"DejaVu Sans, Verdana, sans-serif\" font-size=\"{font_size}\" text-anchor=\"middle\">\n\
             <rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"{FRAME_COLOUR}\"/>\n"
        )
    }

    /// A cell's top left corner.
    pub(crate) fn corner(&self, cell: usize) -> String {
        let (row, column) = self.goal.size().row_and_column(cell);
        format!("{} {}", FRAME + column * CELL, FRAME + row * CELL)
    }

    pub(crate) fn colour(&self, tile: u32, cell: usize) -> &'static str {
        if self.goal.tiles()[cell] == tile { HOME_COLOUR } else { TILE_COLOUR }
    }

    /// An animation gives `motion` to put inside the tile's group, and `colouring` to put inside its square.
    pub(crate) fn write_tile(&self, svg: &mut String, tile: u32, cell: usize, [motion, colouring]: [&str; 2]) {
        let corner = self.corner(cell);
        let label = Label(tile);
        if label == Label::WALL {
            // A wall fills its cell, so that those side by side make one shape.
            *svg += &format!(
                "<rect transform=\"translate({corner})\" width=\"{CELL}\" height=\"{CELL}\" fill=\"{WALL_COLOUR}\"/>\n"
            );
            return;
        }
        let colour = self.colour(tile, cell);
        let side = CELL - 2 * GAP;
        let middle = CELL / 2;
        let written = writeln!(
            svg,
            "<g transform=\"translate({corner})\">{motion}<rect x=\"{GAP}\" y=\"{GAP}\" width=\"{side}\" height=\"{side}\" rx=\"12\" \
             fill=\"{colour}\">{colouring}</rect><text x=\"{middle}\" y=\"{middle}\" dy=\"0.36em\" fill=\"{INK}\">{label}</text></g>"
        );
        written.expect("a string takes any text");
    }
}
