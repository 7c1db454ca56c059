//! Figures as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Figure, Stroke};

const WIDTH: u32 = 760;
const PLOT_HEIGHT: u32 = 380;
const LEGEND_LINE: u32 = 20;
const MARGIN: i32 = 80;
const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
const INK: RGBColor = RGBColor(40, 44, 52);

/// A little more than the mean width of a letter in the legend.
const LETTER_WIDTH: u32 = 8;
const MAX_NAME_LETTERS: usize = 76;

/// Okabe and Ito's colours, which the colour-blind can tell apart, with a grey and a brown for their pale yellow.
const COLOURS: [RGBColor; 9] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(140, 140, 140),
    RGBColor(140, 86, 50),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// The figures in a grid, at most two wide.
pub(super) fn draw(figures: &[&Figure]) -> String {
    let columns = figures.len().min(2);
    let mut svg = String::new();
    let height = |figure: &&Figure| PLOT_HEIGHT + LEGEND_LINE * (legend_shape(figure).1 + 1);
    let heights: Vec<u32> = figures.chunks(columns).map(|row| row.iter().map(height).fold(0, u32::max)).collect();
    let size = (WIDTH * columns as u32, heights.iter().sum());
    let draw_all = |svg: &mut String| -> Drawn {
        let sheet = SVGBackend::with_string(svg, size).into_drawing_area();
        sheet.fill(&WHITE)?;
        for (index, figure) in figures.iter().enumerate() {
            let corner = (WIDTH * (index % columns) as u32, heights[..index / columns].iter().sum::<u32>());
            let area = sheet.clone().shrink(corner, (WIDTH, heights[index / columns]));
            let (plot, legend) = area.split_vertically(PLOT_HEIGHT);
            draw_plot(figure, &plot)?;
            draw_legend(figure, &legend)?;
        }
        sheet.present()
    };
    draw_all(&mut svg).expect("drawing into a string cannot fail");
    svg
}

fn draw_plot(figure: &Figure, area: &Area<'_>) -> Drawn {
    let Some([x, y]) = figure.axes() else { return Ok(()) };
    let mut chart = ChartBuilder::on(area);
    chart.caption(&figure.title, (FONT, 19, &INK)).margin(12).margin_right(30);
    let mut chart = chart.x_label_area_size(44).y_label_area_size(MARGIN - 12).build_cartesian_2d(x, y)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(figure.labels[0]).y_desc(figure.labels[1]).label_style((FONT, 15, &INK)).axis_style(INK.mix(0.6));
    mesh.bold_line_style(INK.mix(0.12)).light_line_style(TRANSPARENT).draw()?;
    for (series, colour) in figure.series.iter().zip(COLOURS.iter().cycle()) {
        let corners = figure.corners(series);
        match series.stroke {
            Stroke::Line | Stroke::Steps => chart.draw_series(LineSeries::new(corners, colour.stroke_width(2)))?,
            Stroke::Dashed => chart.draw_series(DashedLineSeries::new(corners, 7, 5, colour.stroke_width(2)))?,
            Stroke::Dots => {
                chart.draw_series(corners.into_iter().map(|dot| Circle::new(dot, 3, colour.mix(0.6).filled())))?
            }
        };
    }
    Ok(())
}

/// The legend's columns and lines.
fn legend_shape(figure: &Figure) -> (u32, u32) {
    let longest =
        figure.series.iter().map(|series| series.name.chars().count().min(MAX_NAME_LETTERS)).fold(0, usize::max);
    let columns = ((WIDTH - MARGIN as u32) / (longest as u32 * LETTER_WIDTH + 44)).max(1);
    (columns, (figure.series.len() as u32).div_ceil(columns))
}

fn draw_legend(figure: &Figure, area: &Area<'_>) -> Drawn {
    let columns = legend_shape(figure).0 as i32;
    let style = TextStyle::from((FONT, 15)).color(&INK).pos(Pos::new(HPos::Left, VPos::Center));
    for ((index, series), colour) in (0..).zip(&figure.series).zip(COLOURS.iter().cycle()) {
        let x = MARGIN + index % columns * (WIDTH as i32 - MARGIN) / columns;
        let y = 8 + index / columns * LEGEND_LINE as i32;
        let dash =
            |from: i32, to: i32| area.draw(&PathElement::new([(x + from, y), (x + to, y)], colour.stroke_width(3)));
        match series.stroke {
            Stroke::Line | Stroke::Steps => dash(0, 22)?,
            Stroke::Dashed => dash(0, 8).and(dash(14, 22))?,
            Stroke::Dots => area.draw(&Circle::new((x + 11, y), 4, colour.filled()))?,
        }
        area.draw_text(&series.name.chars().take(MAX_NAME_LETTERS).collect::<String>(), &style, (x + 28, y))?;
    }
    Ok(())
}
