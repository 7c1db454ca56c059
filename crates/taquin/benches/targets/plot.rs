//! The manual's plot of length against time.

use plotters::prelude::*;

use crate::{large, scrambles};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/length-against-time.svg");
const LIMITS: [f64; 5] = [0.1, 0.2, 0.5, 1.0, 3.0];

/// Each side, its number of boards, and a colour that the colour-blind can tell from the others.
const SERIES: [(usize, usize, RGBColor); 5] = [
    (100, 1, RGBColor(0, 114, 178)),
    (50, 1, RGBColor(213, 94, 0)),
    (20, 2, RGBColor(0, 158, 115)),
    (10, 4, RGBColor(204, 121, 167)),
    (7, 4, RGBColor(60, 60, 60)),
];

pub fn run() -> Result<(), Box<dyn std::error::Error>> {
    let area = SVGBackend::new(FILE, (640, 420)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption("Uniform boards, two threads", ("sans-serif", 20))
        .margin(12)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d((0.085..5.5).log_scale().with_key_points(LIMITS.to_vec()), 1.0..3.0)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(("sans-serif", 16))
        .x_label_formatter(&f64::to_string)
        .x_desc("Time limit for a board (seconds)")
        .y_desc("Moves over taxicab distance")
        .draw()?;
    for (side, count, colour) in SERIES {
        let boards = scrambles(&format!("--size {side} --count {count}"));
        let points = LIMITS.map(|seconds| (seconds, large::ratio(&boards, seconds).0));
        chart.draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(3))?;
        let style = ("sans-serif", 16).into_font().color(&colour);
        // The two lowest lines end close together.
        let label_drop = if side == 7 { 0 } else { -12 };
        chart.draw_series([
            EmptyElement::at(points[4]) + Text::new(format!("{side}x{side}"), (10, label_drop), style)
        ])?;
    }
    Ok(area.present()?)
}
