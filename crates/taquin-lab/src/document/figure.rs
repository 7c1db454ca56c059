//! A plot, as data.

use super::axis::Axis;

/// A line has at most about so many points.
const MAX_POINTS: usize = 400;

/// The legend's name for the mark of [`Series::limits`].
pub(super) const LIMIT_NAME: &str = "stopped by a limit";

/// A plot of some series.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    /// What it shows.
    pub title: String,
    /// How to read it.
    pub caption: String,
    /// The names of the horizontal and the vertical axis.
    pub labels: [&'static str; 2],
    /// Whether each axis is logarithmic. Points that such an axis cannot show are left out.
    pub logarithmic: [bool; 2],
    /// Whether the vertical axis may leave out 0, to show small differences.
    pub is_zoomed: bool,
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
    /// Upright bars, each as its place and its two ends.
    pub intervals: Vec<(f64, [f64; 2])>,
    /// Places where a limit, and not the thing measured, decided. Each is marked with a cross.
    pub limits: Vec<(f64, f64)>,
}

/// How a [`Series`] is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Straight from each point to the next.
    Line,
    /// Level from each point until the next.
    Steps,
    /// A dashed grey line, for a law or a bound.
    Dashed,
    /// A dot at each point.
    Dots,
    /// Dots joined by straight lines.
    DotsOnLine,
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
        Self::of_all(name, stroke, points.enumerate().filter(keep).map(|(_, point)| point).collect())
    }

    /// A series of all these points.
    pub fn of_all(name: impl Into<String>, stroke: Stroke, points: Vec<(f64, f64)>) -> Self {
        Self { name: name.into(), points, stroke, intervals: Vec::new(), limits: Vec::new() }
    }

    /// The same series, with its end marked if a limit put it there.
    #[must_use]
    pub fn ending_at_limit(mut self, is_at_limit: bool) -> Self {
        self.limits.extend(self.points.last().filter(|_| is_at_limit));
        self
    }
}

impl Figure {
    /// A plot on linear axes that plain text leaves out.
    pub fn new(
        title: impl Into<String>,
        labels: [&'static str; 2],
        caption: impl Into<String>,
        series: Vec<Series>,
    ) -> Self {
        Self { title: title.into(), caption: caption.into(), labels, series, ..Self::default() }
    }

    /// Whether any series has a cross.
    pub(crate) fn meets_limit(&self) -> bool {
        self.series.iter().any(|series| series.limits.iter().any(|&point| self.shows(point)))
    }

    /// A name for the file of a report's figure of this number.
    pub(super) fn file_stem(&self, number: usize) -> String {
        let words = self.title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.fold(number.to_string(), |stem, word| stem + "-" + &word.to_lowercase())
    }

    pub(super) fn shows(&self, (x, y): (f64, f64)) -> bool {
        let shows = |axis: usize, value: f64| value.is_finite() && (value > 0.0 || !self.logarithmic[axis]);
        shows(0, x) && shows(1, y)
    }

    /// The corners of a series' line, or its dots, as far as the axes can show them.
    pub(super) fn corners(&self, series: &Series) -> Vec<(f64, f64)> {
        let mut corners = Vec::new();
        for (index, &(x, y)) in series.points.iter().enumerate() {
            corners.extend((series.stroke == Stroke::Steps && index > 0).then(|| (x, series.points[index - 1].1)));
            corners.push((x, y));
        }
        corners.retain(|&corner| self.shows(corner));
        corners
    }

    /// Axes that hold every series, or `None` if there is nothing to show.
    pub(super) fn axes(&self) -> Option<[Axis; 2]> {
        let mut corners = Vec::new();
        for series in &self.series {
            let ends = series.intervals.iter().flat_map(|&(x, ends)| ends.map(|end| (x, end)));
            corners.extend(ends.chain(series.limits.iter().copied()).filter(|&point| self.shows(point)));
            corners.extend(self.corners(series));
        }
        if corners.len() < 2 {
            return None;
        }
        let x = Axis::around(corners.iter().map(|corner| corner.0), self.logarithmic[0], true)?;
        Some([x, Axis::around(corners.iter().map(|corner| corner.1), self.logarithmic[1], self.is_zoomed)?])
    }
}
