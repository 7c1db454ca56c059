//! A report as headings, text, tables and figures, and its two forms: plain text, and one self-contained page.

mod axis;
mod chain;
mod figure;
mod glossary;
mod html;
pub mod numbers;
mod palette;
mod svg;
mod text;

use serde::Serialize;
use taquin_solve::Error;

pub(crate) use self::chain::chain_in_words;
pub use self::figure::{Figure, Series, Stroke};
pub(crate) use self::glossary::{Term, sources, terms};
use self::palette::Palette;
use crate::error::LabError;

/// A report.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// Its title.
    pub title: String,
    /// Its parts, in order.
    pub blocks: Vec<Block>,
}

/// One part of a [`Document`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Block {
    /// What was found, in a sentence or two. It comes first.
    Answer(String),
    /// The name of what follows.
    Heading(String),
    /// A paragraph.
    Text(String),
    /// A table.
    Table(Table),
    /// A plot. In plain text, only those that say so are drawn.
    Figure(Figure),
    /// Statements, each set beside what was found.
    Claims(Vec<Claim>),
    /// Words, each with its meaning.
    Glossary(Vec<(&'static str, &'static str)>),
}

/// Rows of text under a header.
#[derive(Clone, Debug)]
pub struct Table {
    labels: usize,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

/// A statement, and what a run has to say of it.
#[derive(Clone, Debug, Serialize)]
pub struct Claim {
    /// What the study's source says.
    pub claim: String,
    /// What was computed.
    pub found: String,
    /// What follows.
    pub verdict: Finding,
}

/// What the numbers say of a [`Claim`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    /// They bear it out.
    Holds,
    /// They bear it out with a reservation.
    Partly,
    /// They contradict it.
    Fails,
    /// They do not settle it.
    Undecided,
    /// It is a question, which they answer.
    Answered,
}

impl Finding {
    /// [`Self::Holds`] or [`Self::Fails`].
    pub fn of(holds: bool) -> Self {
        if holds { Self::Holds } else { Self::Fails }
    }

    fn word(self) -> &'static str {
        ["holds", "partly", "fails", "undecided", "answered"][self as usize]
    }
}

impl Table {
    /// A table whose first `labels` columns are aligned left, and the others right.
    pub fn new<Row: IntoIterator<Item = String>>(
        labels: usize,
        header: &[&str],
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let header = header.iter().map(ToString::to_string);
        let rows = rows.into_iter().map(Vec::from_iter);
        Self { labels, header: header.collect(), rows: rows.collect() }
    }

    /// The letters of each column's longest cell.
    fn widths(&self) -> Vec<usize> {
        let rows = || std::iter::once(&self.header).chain(&self.rows);
        (0..self.header.len()).map(|column| rows().map(|row| row[column].chars().count()).fold(0, usize::max)).collect()
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}

impl Document {
    /// An empty document.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    /// Puts the answer before all else.
    pub fn answer(&mut self, text: impl Into<String>) {
        self.blocks.insert(0, Block::Answer(text.into()));
    }

    /// Ends with the meanings of these words, each once, and with where the ideas come from.
    pub(crate) fn explain(&mut self, mut terms: Vec<Term>, sources: &[&str]) {
        terms.sort_unstable_by_key(|(word, _)| word.to_lowercase());
        terms.dedup();
        self.heading("Words");
        self.blocks.push(Block::Glossary(terms));
        if !sources.is_empty() {
            self.heading("Sources");
            sources.iter().for_each(|&source| self.text(source));
        }
    }

    /// Adds a heading.
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    /// Adds a paragraph.
    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    /// Adds a paragraph and the table that it introduces, unless the table is empty.
    pub fn table(&mut self, text: impl Into<String>, table: Table) {
        if !table.is_empty() {
            self.blocks.extend([Block::Text(text.into()), Block::Table(table)]);
        }
    }

    /// Adds a figure, unless it has nothing to show.
    pub fn figure(&mut self, figure: Figure) {
        self.blocks.extend(figure.axes().is_some().then_some(Block::Figure(figure)));
    }

    fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks.iter().filter_map(|block| if let Block::Figure(figure) = block { Some(figure) } else { None })
    }

    /// All its figures in one picture, or `None` if it has none.
    pub fn to_svg(&self) -> Option<String> {
        let figures: Vec<&Figure> = self.figures().collect();
        (!figures.is_empty()).then(|| svg::sheet(&figures, &Palette::of(self.figures())))
    }

    /// Each figure as an SVG picture of its own, with its caption, under a name that suits a file.
    pub fn plots(&self) -> Vec<(String, String)> {
        let palette = Palette::of(self.figures());
        let plot = |(number, figure): (usize, &Figure)| (figure.file_stem(number), svg::sheet(&[figure], &palette));
        (1..).zip(self.figures()).map(plot).collect()
    }

    /// The content of an `html`, `svg` or `png` file.
    pub fn to_bytes(&self, kind: &str) -> Result<Vec<u8>, Error> {
        let svg = || self.to_svg().ok_or(LabError::NothingToPlot);
        Ok(match kind {
            "svg" => svg()?.into_bytes(),
            #[cfg(not(target_family = "wasm"))]
            "png" => taquin_picture::svg_to_png(&svg()?, 2.0)?,
            #[cfg(target_family = "wasm")]
            "png" => return Err(Error::invalid("a WebAssembly build draws SVG, but not PNG")),
            _ => self.to_html().into_bytes(),
        })
    }
}
