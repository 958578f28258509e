//! A puzzle as a file.

use serde::Deserialize;

use super::wire::WirePuzzle;
use super::{Code, Refusal, Reply};
use crate::Puzzle;
use crate::format::{Format, Record, Writer};
use crate::render::{Booklet, Figure};

#[derive(Deserialize)]
pub(super) struct ExportRequest {
    puzzle: WirePuzzle,
    format: String,
    #[serde(default)]
    title: String,
    /// Whether to refuse a title that would come out as boxes, or backwards.
    #[serde(default)]
    exact_title: bool,
}

pub(super) fn export(request: ExportRequest) -> Result<Reply, Refusal> {
    let ExportRequest { puzzle, format, title, exact_title } = request;
    let puzzle = puzzle.into_draft()?.validate().map_err(Refusal::unusable)?;
    let figure = Figure::new(&puzzle).with_title(&title);
    let (content_type, body) = match format.as_str() {
        "svg" => ("image/svg+xml", figure.to_svg().into_bytes()),
        "png" | "pdf" if exact_title && !figure.has_drawable_title() => {
            let message = "the font of PNG and PDF files cannot show this title";
            return Err(Refusal::new(Code::UndrawableTitle, message));
        }
        "png" => ("image/png", figure.to_png()),
        "pdf" => ("application/pdf", Booklet::default().to_pdf(&[figure], &[])),
        name => {
            let format = name.parse().map_err(Refusal::unusable)?;
            ("text/plain; charset=utf-8", text(puzzle, &title, format)?)
        }
    };
    Ok(Reply { content_type, body })
}

fn text(puzzle: Puzzle, title: &str, format: Format) -> Result<Vec<u8>, Refusal> {
    let (writer, mut bytes) = (Writer::new(format).map_err(Refusal::unusable)?, Vec::new());
    let mut record = Record::new(puzzle);
    record.label = title.into();
    writer.header(&mut bytes);
    writer.write(&record, &mut bytes).map_err(Refusal::unusable)?;
    Ok(bytes)
}
