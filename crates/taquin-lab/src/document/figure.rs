//! A plot, as data.

use super::axis::Axis;

/// A line has at most about so many points.
const MAX_POINTS: usize = 400;

/// A plot of some series.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    /// What it shows.
    pub title: String,
    /// The names of the horizontal and the vertical axis.
    pub labels: [&'static str; 2],
    /// Whether each axis is logarithmic. Points that such an axis cannot show are left out.
    pub logarithmic: [bool; 2],
    /// What is drawn.
    pub series: Vec<Series>,
    /// Whether plain text shows it too.
    pub in_text: bool,
}

/// One line or set of dots.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// Its points.
    pub points: Vec<(f64, f64)>,
    /// How they are drawn.
    pub stroke: Stroke,
}

/// How a [`Series`] is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Straight from each point to the next.
    Line,
    /// Level from each point until the next.
    Steps,
    /// A dashed line, for a law or a bound.
    Dashed,
    /// A dot at each point.
    Dots,
}

impl Series {
    /// A series of these points. Of very many, an even sample is kept, and more towards the end, where a survival curve
    /// on a logarithmic axis has its detail.
    pub fn new(name: impl Into<String>, stroke: Stroke, points: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let count = points.clone().count();
        let mut next = 0;
        let keep = |&(index, _): &(usize, (f64, f64))| {
            let is_kept = index >= next;
            if is_kept {
                next = index + (count / MAX_POINTS).min((count - index) / 16).max(1);
            }
            is_kept
        };
        Self { name: name.into(), stroke, points: points.enumerate().filter(keep).map(|(_, point)| point).collect() }
    }
}

impl Figure {
    /// The corners of a series' line, or its dots, as far as the axes can show them.
    pub(super) fn corners(&self, series: &Series) -> Vec<(f64, f64)> {
        let mut corners = Vec::new();
        for (index, &(x, y)) in series.points.iter().enumerate() {
            corners.extend((series.stroke == Stroke::Steps && index > 0).then(|| (x, series.points[index - 1].1)));
            corners.push((x, y));
        }
        let shows = |axis: usize, value: f64| value.is_finite() && (value > 0.0 || !self.logarithmic[axis]);
        corners.retain(|&(x, y)| shows(0, x) && shows(1, y));
        corners
    }

    /// Axes that hold every series, or `None` if there is nothing to show.
    pub(super) fn axes(&self) -> Option<[Axis; 2]> {
        let corners: Vec<(f64, f64)> = self.series.iter().flat_map(|series| self.corners(series)).collect();
        if corners.len() < 2 {
            return None;
        }
        let x = Axis::around(corners.iter().map(|corner| corner.0), self.logarithmic[0])?;
        Some([x, Axis::around(corners.iter().map(|corner| corner.1), self.logarithmic[1])?])
    }
}
