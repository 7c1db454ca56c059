//! A document as plain text.

use std::fmt::{self, Display, Formatter};

use super::axis::label;
use super::{Block, Document, Figure, Stroke, Table};

const LINE_WIDTH: usize = 100;
const PLOT_COLUMNS: usize = 72;
const PLOT_ROWS: usize = 16;
const LABEL_WIDTH: usize = 8;

/// One for each series. Those past the last are not drawn.
const MARKS: [char; 10] = ['*', 'o', '+', 'x', '#', '@', '%', '=', '&', '~'];

fn write_wrapped(f: &mut Formatter<'_>, first: &str, text: &str) -> fmt::Result {
    let mut line = first.to_owned();
    let indent = " ".repeat(first.len());
    for word in text.split(' ') {
        if line.len() > indent.len() && line.chars().count() + word.chars().count() > LINE_WIDTH {
            writeln!(f, "{}", std::mem::replace(&mut line, indent.clone()).trim_end())?;
        }
        line.extend([word, " "]);
    }
    writeln!(f, "{}", line.trim_end())
}

impl Display for Document {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        for block in self.blocks.iter().filter(|block| !matches!(block, Block::Figure(figure) if !figure.in_text)) {
            writeln!(f)?;
            match block {
                Block::Heading(text) => writeln!(f, "{text}\n{}", "-".repeat(text.chars().count()))?,
                Block::Text(text) => write_wrapped(f, "", text)?,
                Block::Table(table) => table.fmt(f)?,
                Block::Figure(figure) => figure.fmt(f)?,
                Block::Claims(claims) => claims.iter().try_for_each(|claim| {
                    write_wrapped(f, &format!("{:<11}", claim.verdict.word().to_uppercase()), &claim.claim)?;
                    write_wrapped(f, "           Found: ", &claim.found)
                })?,
            }
        }
        Ok(())
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rows =
            || std::iter::once(&self.header).chain(&self.rows).filter(|row| row.iter().any(|cell| !cell.is_empty()));
        let width = |column: usize| rows().map(|row| row[column].chars().count()).fold(0, usize::max);
        let widths: Vec<usize> = (0..self.header.len()).map(width).collect();
        for row in rows() {
            let aligned = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                let padding = " ".repeat(width - cell.chars().count());
                if column < self.labels { format!("{cell}{padding}") } else { padding + cell }
            });
            writeln!(f, "{}", aligned.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some([x, y]) = self.axes() else { return Ok(()) };
        let column = |value: f64| x.share(value) * (PLOT_COLUMNS - 1) as f64;
        let row = |value: f64| (1.0 - y.share(value)) * (PLOT_ROWS - 1) as f64;
        let mut grid = [[' '; PLOT_COLUMNS]; PLOT_ROWS];
        for (series, mark) in self.series.iter().zip(MARKS).rev() {
            let corners: Vec<(f64, f64)> = self.corners(series).iter().map(|&(x, y)| (column(x), row(y))).collect();
            for (index, &to) in corners.iter().enumerate() {
                let from = if series.stroke == Stroke::Dots { to } else { corners[index.saturating_sub(1)] };
                let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).ceil().max(1.0);
                for share in (0..=steps as usize).map(|step| step as f64 / steps) {
                    let between = |from: f64, to: f64| (from + (to - from) * share).round() as usize;
                    grid[between(from.1, to.1)][between(from.0, to.0)] = mark;
                }
            }
        }
        writeln!(f, "{}: {}", self.title, self.labels[1])?;
        for (index, line) in grid.iter().enumerate() {
            let tick = y.ticks().into_iter().find(|&tick| row(tick).round() as usize == index).map(label);
            writeln!(f, "{:>LABEL_WIDTH$} |{}", tick.unwrap_or_default(), String::from_iter(line).trim_end())?;
        }
        let mut ticks = String::new();
        for (tick, text) in x.ticks().into_iter().map(|tick| (tick, label(tick))) {
            let start = LABEL_WIDTH + 2 + column(tick).round() as usize - text.len() / 2;
            ticks = format!("{ticks:<start$}{text} ");
        }
        writeln!(f, "{:LABEL_WIDTH$} +{} {}\n{}", "", "-".repeat(PLOT_COLUMNS), self.labels[0], ticks.trim_end())?;
        self.series.iter().zip(MARKS).try_for_each(|(series, mark)| writeln!(f, "{mark:>LABEL_WIDTH$} {}", series.name))
    }
}
