//! A document as one page that needs no other file, script or network.

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_double_quoted_attribute as escaped;

use super::palette::Palette;
use super::{Block, Claim, Document, Figure, Table, svg};

/// A table that is more letters wide than this shows each row as a card on a narrow screen.
const MOST_NARROW_LETTERS: usize = 40;

/// On a card, a longer number than this has a line of its own.
const MOST_CARD_LETTERS: usize = 16;

const STYLE: &str = include_str!("report.css");

impl Document {
    /// The whole page.
    pub fn to_html(&self) -> String {
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<style>:root {{ color-scheme: light dark }}</style>\n{}</html>\n",
            escaped(&self.title),
            self.to_html_fragment()
        )
    }

    /// One element with its style, to be put in another page.
    pub fn to_html_fragment(&self) -> String {
        let palette = Palette::of(self.figures());
        let mut plots = self.plots().into_iter();
        let block = |block: &Block| match block {
            Block::Answer(text) => format!("<p class=\"answer\">{}</p>\n", escaped(text)),
            Block::Heading(text) => format!("<h2>{}</h2>\n", escaped(text)),
            Block::Text(text) => format!("<p>{}</p>\n", escaped(text)),
            Block::Table(content) => table(content),
            Block::Figure(content) => figure(content, &palette, &plots.next().expect("each figure has a plot")),
            Block::Claims(claims) => {
                format!("<dl class=\"claims\">\n{}</dl>\n", claims.iter().map(claim).collect::<String>())
            }
            Block::Glossary(terms) => format!("<dl>\n{}</dl>\n", terms.iter().map(term).collect::<String>()),
        };
        let blocks: String = self.blocks.iter().map(block).collect();
        format!(
            "<style>\n{STYLE}</style>\n<article class=\"taquin-report\">\n<h1>{}</h1>\n{blocks}</article>\n",
            escaped(&self.title)
        )
    }
}

/// A figure with its caption, and a link that saves it as a file of this name and content.
fn figure(figure: &Figure, palette: &Palette, (stem, alone): &(String, String)) -> String {
    format!(
        "<figure>\n<div role=\"img\" aria-label=\"{}\">{}</div>\n<figcaption>{} \
         <a download=\"{stem}.svg\" href=\"data:image/svg+xml;base64,{}\">Save this plot</a></figcaption>\n</figure>\n",
        escaped(&figure.title),
        svg::bare(figure, palette),
        escaped(&figure.caption),
        BASE64_STANDARD.encode(alone)
    )
}

fn claim(Claim { claim, found, verdict }: &Claim) -> String {
    format!(
        "<dt><span class=\"{0}\">{0}</span> <em>It says:</em> {1}</dt>\n<dd><em>We found:</em> {2}</dd>\n",
        verdict.word(),
        escaped(claim),
        escaped(found)
    )
}

fn term((word, meaning): &(&str, &str)) -> String {
    format!("<dt>{}</dt>\n<dd>{}</dd>\n", escaped(word), escaped(meaning))
}

fn table(table: &Table) -> String {
    let has_header = table.header.iter().any(|name| !name.is_empty());
    let is_wide = has_header && table.widths().iter().map(|width| width + 2).sum::<usize>() > MOST_NARROW_LETTERS;
    let row = |tag: &str, cells: &[String]| {
        let cell = |(column, text): (usize, &String)| {
            let class = match text.chars().count() {
                _ if column < table.labels => "",
                ..=MOST_CARD_LETTERS => " class=\"number\"",
                _ => " class=\"number long\"",
            };
            let label =
                if is_wide { format!(" data-label=\"{}\"", escaped(&table.header[column])) } else { String::new() };
            format!("<{tag}{class}{label}>{}</{tag}>", escaped(text))
        };
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let header = if has_header { format!("<thead>{}</thead>", row("th", &table.header)) } else { String::new() };
    let rows: String = table.rows.iter().map(|cells| row("td", cells)).collect();
    let class = if is_wide { "table wide" } else { "table" };
    format!("<div class=\"{class}\"><table>\n{header}{rows}</table></div>\n")
}
