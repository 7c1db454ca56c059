//! The manual's plot of length against time, in each metric.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::{large, scrambles};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/length-against-time.svg");
const LIMITS: [f64; 4] = [0.1, 0.3, 1.0, 3.0];

/// Each side, its number of boards, and a colour that the colour-blind can tell from the others.
const SERIES: [(usize, usize, RGBColor); 5] = [
    (100, 1, RGBColor(0, 114, 178)),
    (50, 1, RGBColor(213, 94, 0)),
    (20, 2, RGBColor(0, 158, 115)),
    (10, 4, RGBColor(204, 121, 167)),
    (7, 4, RGBColor(60, 60, 60)),
];

pub fn run() -> Result<(), Box<dyn Error>> {
    let sheet = SVGBackend::new(FILE, (900, 440)).into_drawing_area();
    sheet.fill(&WHITE)?;
    let (left, right) = sheet.split_horizontally(450);
    draw(&left, "single", "Single-tile moves", 1.0..3.0)?;
    draw(&right, "multi", "Multi-tile moves", 0.0..2.0)?;
    Ok(sheet.present()?)
}

fn draw(
    area: &DrawingArea<SVGBackend<'_>, Shift>,
    metric: &str,
    title: &str,
    ratios: Range<f64>,
) -> Result<(), Box<dyn Error>> {
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 20))
        .margin(12)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d((0.085..9.0).log_scale().with_key_points(LIMITS.to_vec()), ratios.clone())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(("sans-serif", 16))
        .x_label_formatter(&f64::to_string)
        .x_desc("Time limit for a board (seconds)")
        .y_desc("Moves over taxicab distance")
        .draw()?;

    let mut ends = Vec::new();
    for (side, count, colour) in SERIES {
        let boards = scrambles(&format!("--size {side} --count {count}"));
        let points = LIMITS.map(|seconds| (seconds, large::ratio(&boards, metric, seconds).0));
        chart.draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(3))?;
        ends.push((points[LIMITS.len() - 1], side, colour));
    }

    // Each line is named at its end. Names that would overlap are pushed up.
    ends.sort_by(|((_, one), ..), ((_, other), ..)| one.total_cmp(other));
    let mut lowest_free = ratios.start;
    for ((seconds, ratio), side, colour) in ends {
        let height = ratio.max(lowest_free);
        lowest_free = height + (ratios.end - ratios.start) / 20.0;
        let name = Text::new(format!("{side}x{side}"), (10, -6), ("sans-serif", 16).into_font().color(&colour));
        chart.draw_series([EmptyElement::at((seconds, height)) + name])?;
    }
    Ok(())
}
