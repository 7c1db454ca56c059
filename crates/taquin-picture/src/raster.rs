//! SVG as pixels, in a bundled font, so that a picture is the same on every machine.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};
use skrifa::{FontRef, MetadataProvider};
use taquin_core::{Board, Label};
use taquin_solve::Error;

use crate::limits::PictureError;

/// The terms of DejaVu Sans, which is built in.
pub const FONT_LICENCE: &str = include_str!("../LICENSE-DEJAVU");

/// Refuses a board with a letter that would be drawn as an empty box.
pub(crate) fn check_letters(board: &Board) -> Result<(), PictureError> {
    let glyphs = FontRef::new(dejavu::sans::regular()).expect("the font is sound").charmap();
    let missing = board.labels().filter_map(Label::as_char).find(|&letter| glyphs.map(letter).is_none());
    missing.map_or(Ok(()), |letter| Err(PictureError::NoGlyph(letter)))
}

/// The pixels of one of our own pictures, enlarged by `scale`.
pub(crate) fn pixels(svg: &str, scale: f32) -> Result<Pixmap, Error> {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
    let resolvers = Resolvers { font: &FontdbResolver::new(|| fonts), ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(Error::invalid)?;
    let size = tree.size().to_int_size().scale_by(scale);
    let mut pixels =
        size.and_then(|size| Pixmap::new(size.width(), size.height())).ok_or(PictureError::TooManyPixels)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels)
}

/// One of Taquin's own pictures or plots as PNG, enlarged by `scale`.
pub fn svg_to_png(svg: &str, scale: f32) -> Result<Vec<u8>, Error> {
    pixels(svg, scale)?.encode_png().map_err(Error::invalid)
}
