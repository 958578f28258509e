//! OpenSudoku's XML: a `game` element for each puzzle, with the grid in one of its attributes.

use roxmltree::Document;

use crate::format::error::{excerpt, invalid};
use crate::format::read::layout::object;
use crate::format::record::parsed::Parsed;
use crate::format::syntax::json::Json;
use crate::format::{Format, Invalid};

pub(crate) fn parse(xml: &str) -> Result<Document<'_>, Invalid> {
    Document::parse(xml)
        .map_err(|error| invalid!("the XML is broken: {}", excerpt(&error.to_string())))
}

/// Reads one `game` element, as an object with its attributes for keys.
pub(crate) fn read(element: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    let document = parse(element)?;
    let mut members = Vec::new();
    for attribute in document.root_element().attributes() {
        members.push(match attribute.name() {
            "data" | "cells_data" => {
                ("givens".into(), Json::Text(givens(attribute.value())?.into()))
            }
            name => (name.into(), Json::Text(attribute.value().into())),
        });
    }
    let read = object::read_value(&Json::Object(members), parsed);
    parsed.origin.notation = Format::OpenSudoku;
    read
}

/// A saved game has a version, and then some fields for each cell: its digit first, the player's
/// marks, and last whether the player may change it.
fn givens(data: &str) -> Result<String, Invalid> {
    let Some(saved) = data.strip_prefix("version:") else { return Ok(data.to_owned()) };
    let (version, cells) = saved.trim_start().split_once(char::is_whitespace).unwrap_or_default();
    let width = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => {
            return Err(invalid!("version {} of OpenSudoku's games is not read", excerpt(version)));
        }
    };
    // The app itself skips empty fields.
    let fields: Vec<_> = cells.split('|').map(str::trim).filter(|it| !it.is_empty()).collect();
    if fields.len() != 81 * width {
        let (count, due) = (fields.len(), 81 * width);
        return Err(invalid!(
            "the saved game has {count} fields where {due} are due; export it again"
        ));
    }
    Ok(fields
        .chunks(width)
        .map(|cell| if cell[width - 1] == "1" { "." } else { cell[0] })
        .collect())
}
