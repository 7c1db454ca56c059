//! Figures as SVG. They are drawn as narrow as a phone, so that their labels can be read on one.

mod canvas;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use self::canvas::Canvas;
use super::figure::LIMIT_NAME;
use super::palette::Palette;
use super::text::wrapped;
use super::{Figure, Stroke};

const WIDTH: u32 = 400;
const PLOT_HEIGHT: u32 = 290;
const MARGIN: i32 = 14;
const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
const INK: RGBColor = RGBColor(40, 44, 52);

/// The library writes a font's size as this over 1.24, which makes 13 pixels.
const TEXT_SIZE: u32 = 16;
const LINE_HEIGHT: u32 = 18;

/// The letters in a line of text, and those whose room a series' mark takes in the legend.
const LINE_LETTERS: usize = 50;
const MARK_LETTERS: usize = 6;

type Area<'a> = DrawingArea<Canvas<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// The figures with their captions, in a grid that is at most three wide.
pub(super) fn sheet(figures: &[&Figure], palette: &Palette) -> String {
    draw(figures, palette, |figure| wrapped(&figure.caption, LINE_LETTERS))
}

/// One figure, for a page that has its caption as text.
pub(super) fn bare(figure: &Figure, palette: &Palette) -> String {
    draw(&[figure], palette, |_| Vec::new())
}

fn draw(figures: &[&Figure], palette: &Palette, caption: impl Fn(&Figure) -> Vec<String>) -> String {
    let columns = if figures.len() == 4 { 2 } else { figures.len().min(3) };
    let height =
        |figure: &&Figure| PLOT_HEIGHT + LINE_HEIGHT * (Legend::of(figure).lines + caption(figure).len() + 1) as u32;
    let heights: Vec<u32> = figures.chunks(columns).map(|row| row.iter().map(height).fold(0, u32::max)).collect();
    let draw_all = |svg: &mut String| -> Drawn {
        let size = (WIDTH * columns as u32, heights.iter().sum());
        let sheet = Canvas(SVGBackend::with_string(svg, size)).into_drawing_area();
        sheet.fill(&WHITE)?;
        for (index, figure) in figures.iter().enumerate() {
            let corner = (WIDTH * (index % columns) as u32, heights[..index / columns].iter().sum::<u32>());
            let area = sheet.clone().shrink(corner, (WIDTH, heights[index / columns]));
            let (plot, below) = area.split_vertically(PLOT_HEIGHT);
            draw_plot(figure, palette, &plot)?;
            let legend = Legend::of(figure);
            legend.draw(figure, palette, &below)?;
            for (line, text) in (legend.lines..).zip(caption(figure)) {
                draw_text(&below, &text, (MARGIN, middle_of_line(line) + 6))?;
            }
        }
        sheet.present()
    };
    let mut svg = String::new();
    draw_all(&mut svg).expect("drawing into a string cannot fail");
    svg
}

fn middle_of_line(line: usize) -> i32 {
    (LINE_HEIGHT * line as u32 + LINE_HEIGHT / 2) as i32
}

fn draw_text(area: &Area<'_>, text: &str, at: (i32, i32)) -> Drawn {
    area.draw_text(text, &TextStyle::from((FONT, TEXT_SIZE)).color(&INK).pos(Pos::new(HPos::Left, VPos::Center)), at)
}

fn draw_plot(figure: &Figure, palette: &Palette, area: &Area<'_>) -> Drawn {
    let Some([x, y]) = figure.axes() else { return Ok(()) };
    let mut chart = ChartBuilder::on(area);
    chart.caption(&figure.title, (FONT, TEXT_SIZE + 3, &INK)).margin(8).margin_right(22);
    let mut chart = chart.x_label_area_size(42).y_label_area_size(70).build_cartesian_2d(x, y)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(figure.labels[0])
        .y_desc(figure.labels[1])
        .label_style((FONT, TEXT_SIZE, &INK))
        .axis_style(INK.mix(0.6));
    mesh.bold_line_style(INK.mix(0.12)).light_line_style(TRANSPARENT).draw()?;
    for series in &figure.series {
        let look = palette.look(series);
        let pen = look.colour.stroke_width(2);
        let corners = figure.corners(series);
        if matches!(series.stroke, Stroke::Dots | Stroke::DotsOnLine) {
            let opacity = if series.stroke == Stroke::Dots { 0.5 } else { 1.0 };
            chart.draw_series(corners.iter().map(|&dot| Circle::new(dot, 3, look.colour.mix(opacity).filled())))?;
        }
        match look.dashes {
            _ if series.stroke == Stroke::Dots => {}
            Some((dash, gap)) => _ = chart.draw_series(DashedLineSeries::new(corners, dash, gap, pen))?,
            None => _ = chart.draw_series(LineSeries::new(corners, pen))?,
        }
        let bars = series.intervals.iter().filter(|&&(x, ends)| ends.iter().all(|&end| figure.shows((x, end))));
        chart.draw_series(bars.map(|&(x, [low, high])| PathElement::new([(x, low), (x, high)], pen)))?;
        let limits = series.limits.iter().filter(|&&point| figure.shows(point));
        chart.draw_series(limits.map(|&point| Cross::new(point, 5, pen)))?;
    }
    Ok(())
}

/// The names of a figure's series, and last that of the cross if it has one, in as many columns as fit.
struct Legend {
    /// Each name's column, its first line, and its text in lines.
    entries: Vec<(usize, usize, Vec<String>)>,
    columns: usize,
    lines: usize,
}

impl Legend {
    fn of(figure: &Figure) -> Self {
        let names = figure.series.iter().map(|series| series.name.as_str());
        let names: Vec<&str> = names.chain(figure.meets_limit().then_some(LIMIT_NAME)).collect();
        let longest = names.iter().map(|name| name.chars().count()).fold(0, usize::max);
        let columns = (LINE_LETTERS / (longest + MARK_LETTERS)).max(1);
        let mut entries = Vec::new();
        let mut lines = 0;
        for row in names.chunks(columns) {
            let texts = row.iter().map(|name| wrapped(name, LINE_LETTERS - MARK_LETTERS));
            entries.extend(texts.clone().enumerate().map(|(column, text)| (column, lines, text)));
            lines += texts.map(|text| text.len()).fold(1, usize::max);
        }
        Self { entries, columns, lines }
    }

    fn draw(&self, figure: &Figure, palette: &Palette, area: &Area<'_>) -> Drawn {
        for (index, (column, first_line, text)) in self.entries.iter().enumerate() {
            let x = MARGIN + (column * (WIDTH as usize - MARGIN as usize) / self.columns) as i32;
            let y = middle_of_line(*first_line);
            match figure.series.get(index).map(|series| (series.stroke, palette.look(series))) {
                None => area.draw(&Cross::new((x + 12, y), 5, INK.stroke_width(2)))?,
                Some((Stroke::Dots, look)) => area.draw(&Circle::new((x + 12, y), 4, look.colour.filled()))?,
                Some((_, look)) => {
                    let (dash, gap) = look.dashes.unwrap_or((24, 1));
                    area.draw(&DashedPathElement::new([(x, y), (x + 24, y)], dash, gap, look.colour.stroke_width(3)))?;
                }
            }
            for (line, text) in (*first_line..).zip(text) {
                draw_text(area, text, (x + 30, middle_of_line(line)))?;
            }
        }
        Ok(())
    }
}
