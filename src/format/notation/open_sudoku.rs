//! OpenSudoku's XML: a `game` element for each puzzle, with the grid in its attribute `data`.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::Value;

use crate::format::error::excerpt;

/// A part of the file.
pub(in crate::format) enum Part {
    /// A puzzle, as a JSON object of its attributes.
    Game(String),
    /// What any other element says.
    Title(String),
}

/// Whether the first `line` of an input starts XML that is not a web page.
pub(in crate::format) fn marks(line: &str) -> bool {
    ["<?xml", "<opensudoku", "<!DOCTYPE ksudoku", "<ksudoku"]
        .iter()
        .any(|mark| line.starts_with(mark))
}

/// The parts of `xml`, each with the number of line ends above it.
pub(in crate::format) fn parts(xml: &str) -> Result<Vec<(u64, Part)>, String> {
    if xml.contains("<ksudoku") {
        return Err("KSudoku's saved games are not read; write the cages as `3 r1c1 r1c2`, one on each line, or scan a screenshot".to_owned());
    }
    let document = Document::parse_with_options(xml, ParsingOptions::default())
        .map_err(|error| format!("the XML is broken: {}", excerpt(&error.to_string())))?;
    let root = document.root_element().tag_name().name();
    if root != "opensudoku" {
        return Err(format!(
            "XML of the kind {} is not read, only OpenSudoku's; save the puzzles as CSV",
            excerpt(root)
        ));
    }
    let (mut lines, mut counted) = (0, 0);
    let elements = document.root_element().descendants().skip(1).filter(Node::is_element);
    let part = |element: Node| {
        let start = element.range().start.max(counted);
        lines += xml[std::mem::replace(&mut counted, start)..start].matches('\n').count() as u64;
        let name = element.tag_name().name();
        let attributes = element.attributes().map(|attribute| match attribute.name() {
            "data" => ("givens", givens(attribute.value())),
            name => (name, attribute.value().to_owned()),
        });
        let attributes = Value::from_iter(attributes).to_string();
        let text = element.text().map(str::trim).filter(|text| !text.is_empty());
        (
            lines,
            if name == "game" {
                Part::Game(attributes)
            } else {
                Part::Title(format!("{name}: {}", text.unwrap_or(&attributes)))
            },
        )
    };
    Ok(elements.map(part).collect())
}

/// A saved game has a version, and then `digit|notes|editable|` for each cell.
fn givens(data: &str) -> String {
    let Some(saved) = data.strip_prefix("version:") else { return data.to_owned() };
    let cells = saved.trim_start().split_once(char::is_whitespace).unwrap_or_default().1;
    let fields: Vec<_> = cells.split('|').take(3 * 81).collect();
    fields
        .as_chunks()
        .0
        .iter()
        .map(|&[digit, _, editable]| if editable == "0" { digit } else { "." })
        .collect()
}
