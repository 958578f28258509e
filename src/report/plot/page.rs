//! An HTML page that needs no other file and runs no script.

use super::{Chart, Table};
use crate::support::text::markup;

const STYLE: &str = include_str!("page.css");

/// A page that is written from top to bottom. All text is escaped.
pub(crate) struct Page {
    html: String,
}

impl Page {
    pub(crate) fn new(title: &str) -> Self {
        let title = markup(title);
        let html = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n<main>\n<h1>{title}</h1>\n"
        );
        Self { html }
    }

    pub(crate) fn heading(&mut self, heading: &str) -> &mut Self {
        self.push(&format!("<h2>{}</h2>\n", markup(heading)))
    }

    pub(crate) fn text(&mut self, paragraph: &str) -> &mut Self {
        self.push(&format!("<p>{}</p>\n", markup(paragraph)))
    }

    pub(crate) fn table(&mut self, table: &Table) -> &mut Self {
        self.push(&table.html())
    }

    /// Adds a chart; two stand side by side where there is room.
    pub(crate) fn chart(&mut self, chart: &Chart) -> &mut Self {
        self.push(&chart.html())
    }

    pub(crate) fn finish(&self) -> String {
        format!("{}</main>\n</html>\n", self.html)
    }

    fn push(&mut self, html: &str) -> &mut Self {
        self.html += html;
        self
    }
}
