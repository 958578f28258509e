//! A table that prints as aligned text, HTML, Markdown or LaTeX.

use std::fmt;

use crate::support::text::{markup, printable};

/// Rows of text under a header. The first column is aligned left and the others right.
pub(crate) struct Table {
    /// The header first.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut table = Self { rows: Vec::new() };
        table.row(header);
        table
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl ToString>) -> &mut Self {
        self.rows.push(cells.into_iter().map(|cell| cell.to_string()).collect());
        self
    }

    pub(super) fn html(&self) -> String {
        let mut html = String::from("<div class=\"table\"><table>\n");
        for (index, row) in self.rows.iter().enumerate() {
            let tag = if index == 0 { "th" } else { "td" };
            let cells = row.iter().map(|cell| format!("<{tag}>{}</{tag}>", markup(cell)));
            html += &format!("<tr>{}</tr>\n", cells.collect::<String>());
        }
        html + "</table></div>\n"
    }

    /// The table in GitHub's Markdown, with the first `text_columns` aligned left.
    pub(crate) fn markdown(&self, text_columns: usize) -> String {
        let escape = |c: char| match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '&' | '|' | '~' | '$' => format!("\\{c}"),
            _ => c.to_string(),
        };
        let mut lines =
            Vec::from_iter(self.escaped(escape).map(|row| format!("| {} |\n", row.join(" | "))));
        let aligned =
            (0..self.rows[0].len()).map(|at| if at < text_columns { "---|" } else { "--:|" });
        lines.insert(1, format!("|{}\n", aligned.collect::<String>()));
        lines.concat()
    }

    /// The table in LaTeX that needs no package, with the first `text_columns` aligned left.
    pub(crate) fn latex(&self, text_columns: usize) -> String {
        let escape = |c: char| match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
            // At the start of a row, these would be taken for a part of the line break before it.
            '[' | '*' => format!("{{{c}}}"),
            '<' | '>' | '|' => format!("${c}$"),
            '\\' => r"\textbackslash{}".into(),
            '^' => r"\textasciicircum{}".into(),
            '~' => r"$\sim$".into(),
            'µ' => r"$\mu$".into(),
            _ => c.to_string(),
        };
        let mut lines = Vec::from_iter(self.escaped(escape).map(|row| row.join(" & ") + " \\\\\n"));
        lines.insert(1, "\\hline\n".into());
        let aligned = (0..self.rows[0].len()).map(|at| if at < text_columns { 'l' } else { 'r' });
        let (aligned, rows) = (aligned.collect::<String>(), lines.concat());
        format!("\\begin{{tabular}}{{{aligned}}}\n\\hline\n{rows}\\hline\n\\end{{tabular}}\n")
    }

    /// Each row with as many cells as the header, and each cell on one line.
    fn escaped(&self, escape: fn(char) -> String) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().map(move |row| {
            let cell = |cell: &String| printable(cell, usize::MAX).chars().map(escape).collect();
            let mut cells = Vec::from_iter(row.iter().map(cell));
            cells.resize(self.rows[0].len(), String::new());
            cells
        })
    }

    fn width(&self, column: usize) -> usize {
        let cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: Vec<usize> = (0..self.rows[0].len()).map(|column| self.width(column)).collect();
        for row in &self.rows {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                if column == 0 { format!("{cell:<width$}") } else { format!("  {cell:>width$}") }
            });
            writeln!(f, "{}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_by_characters() {
        let mut table = Table::new(["name", "time"]);
        table.row(["a", "12.0 µs"]).row(["longer", ""]);
        assert_eq!(table.to_string(), "name       time\na       12.0 µs\nlonger\n");
    }

    #[test]
    fn text_stays_text_in_markdown_and_latex() {
        let mut table = Table::new(["name", "time"]);
        table.row(["[a|b]\n<i>\\x_1 5%", ">1 µs"]).row(["c"]);
        assert_eq!(
            table.markdown(1),
            "| name | time |\n|---|--:|\n| \\[a\\|b\\] \\<i>\\\\x\\_1 5% | >1 µs |\n| c |  |\n"
        );
        let row = r"{[}a$|$b] $<$i$>$\textbackslash{}x\_1 5\% & $>$1 $\mu$s \\";
        assert_eq!(table.latex(1).lines().nth(4), Some(row));
    }
}
