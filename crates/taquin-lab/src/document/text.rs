//! A document as plain text.

use std::fmt::{self, Display, Formatter};

use super::axis::label;
use super::figure::LIMIT_NAME;
use super::{Block, Document, Figure, Stroke, Table};

const LINE_WIDTH: usize = 100;
const PLOT_COLUMNS: usize = 72;
const PLOT_ROWS: usize = 16;
const LABEL_WIDTH: usize = 8;

/// One for each series. Those past the last are not drawn.
const MARKS: [char; 10] = ['*', 'o', '+', 'x', '#', '@', '%', '=', '&', '~'];

/// Where a limit decided a point.
const LIMIT_MARK: char = '!';

/// The text in lines of at most so many letters. It is broken at spaces, and within a word that is too long for a line.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in text.split(' ').map(|word| word.chars().collect::<Vec<_>>()) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => line.extend([' '].into_iter().chain(word)),
            _ => lines.extend(word.chunks(width).map(<[char]>::to_vec)),
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}

fn write_wrapped(f: &mut Formatter<'_>, first: &str, text: &str) -> fmt::Result {
    let indent = first.chars().count();
    let mut margins = [first].into_iter();
    let mut lines = wrapped(text, LINE_WIDTH - indent).into_iter();
    lines.try_for_each(|line| writeln!(f, "{:indent$}{line}", margins.next().unwrap_or_default()))
}

impl Display for Document {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        for block in self.blocks.iter().filter(|block| !matches!(block, Block::Figure(figure) if !figure.in_text)) {
            writeln!(f)?;
            match block {
                Block::Heading(text) => writeln!(f, "{text}\n{}", "-".repeat(text.chars().count()))?,
                Block::Answer(text) | Block::Text(text) => write_wrapped(f, "", text)?,
                Block::Table(table) => table.fmt(f)?,
                Block::Figure(figure) => figure.fmt(f)?,
                Block::Claims(claims) => claims.iter().try_for_each(|claim| {
                    write_wrapped(f, &format!("{:<11}It says:  ", claim.verdict.word().to_uppercase()), &claim.claim)?;
                    write_wrapped(f, "           We found: ", &claim.found)
                })?,
                Block::Glossary(terms) => {
                    let width = terms.iter().map(|(word, _)| word.chars().count()).fold(0, usize::max);
                    terms
                        .iter()
                        .try_for_each(|(word, meaning)| write_wrapped(f, &format!("{word:width$}  "), meaning))?;
                }
            }
        }
        Ok(())
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rows =
            std::iter::once(&self.header).chain(&self.rows).filter(|row| row.iter().any(|cell| !cell.is_empty()));
        let widths = self.widths();
        for row in rows {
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
        for &(x, y) in self.series.iter().flat_map(|series| &series.limits).filter(|&&point| self.shows(point)) {
            grid[row(y).round() as usize][column(x).round() as usize] = LIMIT_MARK;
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
        for (series, mark) in self.series.iter().zip(MARKS) {
            writeln!(f, "{mark:>LABEL_WIDTH$} {}", series.name)?;
        }
        if self.meets_limit() {
            writeln!(f, "{LIMIT_MARK:>LABEL_WIDTH$} {LIMIT_NAME}")?;
        }
        write_wrapped(f, "", &self.caption)
    }
}
