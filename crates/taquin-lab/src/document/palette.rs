//! The look of each series. A name keeps one look in all the figures of a document, and no two names share one.

use plotters::style::{Color, HSLColor, RGBColor};

use super::{Figure, Series, Stroke};

/// Okabe and Ito's colours, which the colour-blind can tell apart, with a brown for their pale yellow.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(140, 86, 50),
];

/// Laws and bounds are all grey.
const OF_A_LAW: Look = Look { colour: RGBColor(130, 130, 130), dashes: Some((6, 4)) };

/// Further colours are a golden angle apart in hue. They are less distinct, so their lines are broken too.
const GOLDEN_TURN: f64 = 0.381_966;
const DASHES: [(u32, u32); 3] = [(9, 3), (2, 3), (5, 2)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Look {
    pub colour: RGBColor,
    /// The length of a dash and of a gap, unless the line is unbroken.
    pub dashes: Option<(u32, u32)>,
}

/// The names of a document's series, in the order in which they first appear.
pub(super) struct Palette(Vec<String>);

impl Palette {
    pub fn of<'a>(figures: impl Iterator<Item = &'a Figure>) -> Self {
        let mut names = Vec::new();
        for series in figures.flat_map(|figure| &figure.series) {
            if series.stroke != Stroke::Dashed && !names.contains(&series.name) {
                names.push(series.name.clone());
            }
        }
        Self(names)
    }

    pub fn look(&self, series: &Series) -> Look {
        match self.0.iter().position(|name| *name == series.name) {
            Some(number) if series.stroke != Stroke::Dashed => look_of(number),
            _ => OF_A_LAW,
        }
    }
}

fn look_of(number: usize) -> Look {
    if let Some(&colour) = COLOURS.get(number) {
        return Look { colour, dashes: None };
    }
    let (red, green, blue) = HSLColor((0.75 + (number - COLOURS.len()) as f64 * GOLDEN_TURN).fract(), 0.8, 0.38).rgb();
    Look { colour: RGBColor(red, green, blue), dashes: Some(DASHES[number % DASHES.len()]) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_colour_across_figures_and_shares_it_with_no_other() {
        let series = |number: usize| Series::of_all(number.to_string(), Stroke::Line, Vec::new());
        let figures = [0..60, 40..120].map(|numbers| Figure::new("", [""; 2], "", numbers.map(series).collect()));
        let palette = Palette::of(figures.iter());
        assert_eq!(palette.look(&figures[0].series[40]), palette.look(&figures[1].series[0]));
        let colours: std::collections::HashSet<_> =
            (0..120).map(|number| palette.look(&series(number)).colour.rgb()).collect();
        assert_eq!(colours.len(), 120);
    }
}
