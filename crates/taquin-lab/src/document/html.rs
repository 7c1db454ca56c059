//! A document as one page that needs no other file, script or network.

use html_escape::encode_double_quoted_attribute as escaped;

use super::{Block, Claim, Document, Table, svg};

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
        let blocks: String = self.blocks.iter().map(block).collect();
        format!(
            "<style>\n{STYLE}</style>\n<article class=\"taquin-report\">\n<h1>{}</h1>\n{blocks}</article>\n",
            escaped(&self.title)
        )
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("<h2>{}</h2>\n", escaped(text)),
        Block::Text(text) => format!("<p>{}</p>\n", escaped(text)),
        Block::Table(content) => table(content),
        Block::Figure(figure) => {
            format!(
                "<figure role=\"img\" aria-label=\"{}\">\n{}</figure>\n",
                escaped(&figure.title),
                svg::draw(&[figure])
            )
        }
        Block::Claims(claims) => format!("<dl>\n{}</dl>\n", claims.iter().map(claim).collect::<String>()),
    }
}

fn claim(Claim { claim, found, verdict }: &Claim) -> String {
    format!(
        "<dt><span class=\"{0}\">{0}</span> {1}</dt>\n<dd>{2}</dd>\n",
        verdict.word(),
        escaped(claim),
        escaped(found)
    )
}

fn table(table: &Table) -> String {
    let row = |tag: &str, cells: &[String]| {
        let cell = |(column, text): (usize, &String)| {
            format!("<{tag}{}>{}</{tag}>", if column < table.labels { "" } else { " class=\"number\"" }, escaped(text))
        };
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let rows: String = table.rows.iter().map(|cells| row("td", cells)).collect();
    format!("<div class=\"table\"><table>\n{}{rows}</table></div>\n", row("th", &table.header))
}
