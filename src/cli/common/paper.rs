//! The arguments that lay out the pages of a PDF.

use crate::render::{self, Booklet};

#[derive(Debug, clap::Args)]
pub(crate) struct Pages {
    /// How many grids share a page of a PDF [default: as many as keep all type at 7 pt, up to 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=12))]
    per_page: Option<u8>,

    /// The paper of a PDF: a4, a5, letter, or a trim size such as 6x9in or 152x229mm
    #[arg(long, default_value = "a4", value_parser = parse_paper)]
    paper: Paper,
}

impl Pages {
    /// A trim size makes it the interior of a book.
    pub(crate) fn booklet(&self) -> Booklet {
        let mut booklet = Booklet::default();
        if let Some(per_page) = self.per_page {
            booklet = booklet.with_per_page(per_page.into());
        }
        booklet.size = match self.paper {
            Paper::A4 => render::Paper::A4.points(),
            Paper::A5 => render::Paper::A5.points(),
            Paper::Letter => render::Paper::Letter.points(),
            Paper::Trim(size) => size,
        };
        booklet.is_book = matches!(self.paper, Paper::Trim(_));
        booklet
    }
}

#[derive(Clone, Copy, Debug)]
enum Paper {
    A4,
    A5,
    Letter,
    /// In points.
    Trim([f32; 2]),
}

/// In points.
pub(crate) fn parse_length(text: &str) -> Result<f32, &'static str> {
    let units = [("in", 72.0), ("mm", 72.0 / 25.4), ("cm", 72.0 / 2.54), ("pt", 1.0)];
    let text = if text == "0" { "0pt".into() } else { text.trim().to_lowercase() };
    let length = |(unit, points): (&str, f32)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f32>().ok()? * points)
    };
    let points =
        units.into_iter().find_map(length).filter(|points| (0.0..=14_400.0).contains(points));
    points.ok_or("give a length with its unit, such as 0.25in, 6mm or 18pt")
}

fn parse_paper(text: &str) -> Result<Paper, &'static str> {
    let trim = |text: &str| {
        let (width, height) = text.split_once(['x', '×'])?;
        let unit = height.trim_start_matches(|c: char| !c.is_alphabetic());
        let width = parse_length(width).or_else(|_| parse_length(&format!("{width}{unit}")));
        Some([width.ok()?, parse_length(height).ok()?]).filter(|it| it[0].min(it[1]) >= 216.0)
    };
    match text.to_lowercase().as_str() {
        "a4" => Ok(Paper::A4),
        "a5" => Ok(Paper::A5),
        "letter" => Ok(Paper::Letter),
        text => trim(text)
            .map(Paper::Trim)
            .ok_or("give a4, a5, letter, or a size of 3x3in or more, such as 6x9in or 152x229mm"),
    }
}
