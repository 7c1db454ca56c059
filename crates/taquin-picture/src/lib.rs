//! Pictures of a board, and animations of a solution. Each is drawn once, as SVG, and other kinds are made from that.

mod animation;
mod limits;
mod painter;
mod raster;

pub use limits::{MAX_MOVES, MAX_SIDE, PictureError, SPEEDS, check_playable};
pub use painter::Painter;
pub use raster::{FONT_LICENCE, svg_to_png};
