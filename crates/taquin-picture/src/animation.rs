//! A solution as an animated SVG or GIF. Each rests on its first and last board, and then begins again.

use std::collections::HashMap;

use gif::{Encoder, Frame, Repeat};
use taquin_core::{Board, Budget, Moves};
use taquin_solve::error::{Error, Stop};

use crate::limits::check_playable;
use crate::painter::{CELL, FRAME, FRAME_COLOUR, HOME_COLOUR, INK, Painter, TILE_COLOUR, WALL_COLOUR};
use crate::raster;

/// The shortest frame that browsers play at its own speed, in a GIF's hundredths of a second.
const SHORTEST_DELAY: u16 = 2;

const REST_SECONDS: f64 = 1.0;

/// The share of a move's time in which its tile is sliding, and the most frames that show it.
const SLIDING: f64 = 0.7;
const MOST_FRAMES: usize = 5;

/// The shades between two colours that a GIF has for the edges of tiles and digits.
const SHADES: usize = 32;

/// A tile, and the cells that it slides from and to.
#[derive(Clone, Copy)]
struct Slide {
    tile: u32,
    from: usize,
    to: usize,
}

fn slides(start: &Board, moves: &Moves, speed: f64) -> Result<Vec<Slide>, Error> {
    check_playable(moves.len() as u64, speed)?;
    start.after(moves.iter()).map_err(Error::invalid)?;
    let mut board = start.clone();
    let slide = |step| {
        let to = board.blank();
        let tile = board.slide(step)?;
        Some(Slide { tile, from: board.blank(), to })
    };
    Ok(moves.iter().filter_map(slide).collect())
}

fn hundredths(seconds: f64) -> u16 {
    (seconds * 100.0).round() as u16
}

impl Painter {
    /// Some moves as an SVG that plays by itself, at so many moves a second.
    pub fn animated_svg(&self, start: &Board, moves: &Moves, speed: f64) -> Result<String, Error> {
        // For each tile, by the cell that it begins in, the times at which it leaves or reaches a cell.
        let mut journeys = vec![Vec::new(); start.size().cells()];
        let mut origins: Vec<usize> = (0..journeys.len()).collect();
        for (number, Slide { from, to, .. }) in (0..).map(f64::from).zip(slides(start, moves, speed)?) {
            let leaves = REST_SECONDS + number / speed;
            let arrives = REST_SECONDS + (number + SLIDING) / speed;
            origins.swap(from, to);
            journeys[origins[to]].extend([(leaves, from), (arrives, to)]);
        }
        let seconds = 2.0 * REST_SECONDS + moves.len() as f64 / speed;
        let mut svg = self.opening(start);
        for (cell, &tile) in start.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let Some(&(_, last)) = journeys[cell].last() else {
                self.write_tile(&mut svg, tile, cell, ["", ""]);
                continue;
            };
            let stops = [&[(0.0, cell)], &journeys[cell][..], &[(seconds, last)]].concat();
            let list = |of: &dyn Fn(f64, usize) -> String| {
                stops.iter().map(|&(time, cell)| of(time, cell)).collect::<Vec<_>>().join(";")
            };
            let times = list(&|time, _| format!("{:.7}", time / seconds));
            let corners = list(&|_, cell| self.corner(cell));
            let colours = list(&|_, cell| self.colour(tile, cell).to_owned());
            let timing = format!(r#"keyTimes="{times}" dur="{seconds}s" repeatCount="indefinite""#);
            let motion = format!(
                r#"<animateTransform attributeName="transform" type="translate" values="{corners}" {timing}/>"#
            );
            let colouring = format!(r#"<animate attributeName="fill" values="{colours}" {timing}/>"#);
            self.write_tile(&mut svg, tile, cell, [&motion, &colouring]);
        }
        Ok(svg + "</svg>\n")
    }

    /// The same as a GIF. After the first, a frame holds only the two cells that change.
    pub fn gif(&self, start: &Board, moves: &Moves, speed: f64, budget: &Budget) -> Result<Vec<u8>, Error> {
        let slides = slides(start, moves, speed)?;
        raster::check_letters(start)?;
        let mut palette = Palette::new();
        let whole = palette.frame(&self.svg(start))?;
        let mut gif = Encoder::new(Vec::new(), whole.width, whole.height, palette.colours.as_flattened())
            .map_err(Error::invalid)?;
        gif.set_repeat(Repeat::Infinite).map_err(Error::invalid)?;
        gif.write_frame(&Frame { delay: hundredths(REST_SECONDS), ..whole }).map_err(Error::invalid)?;

        let sliding = (100.0 * SLIDING / speed) as u16;
        let frames = usize::from(sliding / SHORTEST_DELAY).clamp(1, MOST_FRAMES);
        let delay = sliding / frames as u16;
        for (number, &slide) in (1..).zip(&slides) {
            if let Some(halt) = budget.halt() {
                return Err(Stop::new(halt, None).into());
            }
            // A GIF counts in hundredths of a second. Rounding the time since the start keeps the errors from adding
            // up.
            let end_of = |number: usize| (100.0 * number as f64 / speed).round();
            let pause = if number == slides.len() { hundredths(REST_SECONDS) } else { 0 };
            let rest = (end_of(number) - end_of(number - 1)) as u16 + pause - delay * (frames as u16 - 1);
            let (row, column) = start.size().row_and_column(slide.from.min(slide.to));
            let [left, top] = [column, row].map(|cells| self.in_pixels(FRAME + cells * CELL) as u16);
            for step in 1..=frames {
                let frame = palette.frame(&self.sliding(slide, step as f64 / frames as f64))?;
                let delay = if step == frames { rest } else { delay };
                gif.write_frame(&Frame { left, top, delay, ..frame }).map_err(Error::invalid)?;
            }
        }
        gif.into_inner().map_err(Error::invalid)
    }

    /// The two cells of a slide, with the tile so far along.
    fn sliding(&self, Slide { tile, from, to }: Slide, share: f64) -> String {
        let place = |cell: usize| <[usize; 2]>::from(self.goal.size().row_and_column(cell));
        let [top, left] = place(from.min(to));
        let [bottom, right] = place(from.max(to));
        let area = [FRAME + left * CELL, FRAME + top * CELL, (right - left + 1) * CELL, (bottom - top + 1) * CELL];
        let [down, across] =
            [0, 1].map(|axis| (place(from)[axis] as f64 - place(to)[axis] as f64) * CELL as f64 * (1.0 - share));
        let mut svg = format!("{}<g transform=\"translate({across} {down})\">", self.opening_of(area));
        self.write_tile(&mut svg, tile, to, ["", ""]);
        svg + "</g></svg>"
    }
}

/// A GIF's colours: the shades between each tile colour and each colour that it borders on.
struct Palette {
    colours: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8>,
}

impl Palette {
    fn new() -> Self {
        let channels = |colour: &str| {
            [1, 3, 5].map(|at| usize::from_str_radix(&colour[at..at + 2], 16).expect("a colour is hexadecimal"))
        };
        let ramp = |(from, to): ([usize; 3], [usize; 3])| {
            (0..SHADES).map(move |shade| {
                [0, 1, 2]
                    .map(|channel| ((from[channel] * (SHADES - 1 - shade) + to[channel] * shade) / (SHADES - 1)) as u8)
            })
        };
        let pairs = [TILE_COLOUR, HOME_COLOUR]
            .into_iter()
            .flat_map(|tile| [FRAME_COLOUR, INK].map(|other| (channels(tile), channels(other))))
            .chain([(channels(WALL_COLOUR), channels(FRAME_COLOUR))]);
        Self { colours: pairs.flat_map(ramp).collect(), nearest: HashMap::new() }
    }

    fn frame(&mut self, svg: &str) -> Result<Frame<'static>, Error> {
        let pixels = raster::pixels(svg, 1.0)?;
        let mut indices = Vec::new();
        for run in pixels.pixels().chunk_by(|a, b| a == b) {
            let colour = [run[0].red(), run[0].green(), run[0].blue()];
            let distance = |index: &usize| {
                self.colours[*index].iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
            };
            let index = *self
                .nearest
                .entry(colour)
                .or_insert_with(|| (0..self.colours.len()).min_by_key(distance).unwrap_or(0) as u8);
            indices.resize(indices.len() + run.len(), index);
        }
        Ok(Frame::from_indexed_pixels(pixels.width() as u16, pixels.height() as u16, indices, None))
    }
}
