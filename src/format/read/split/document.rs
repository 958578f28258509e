//! The inputs that are framed whole: XML, a web page and MiniZinc's data.

use roxmltree::Node;

use super::frames::Frames;
use super::pause::Pause;
use super::window::{Window, count_lines};
use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::format::limits::{DOCUMENT_BYTES, RECORD_BYTES};
use crate::format::notation::{daily_killer, open_sudoku};
use crate::format::read::chunk::Frame;

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Markup,
    Statements,
}

/// Frames the rest of the input, once all of it is here.
pub(super) fn run(kind: Kind, window: &Window, out: &mut Frames) -> Result<Pause, Invalid> {
    let (text, line) = (window.rest(), window.line_number());
    let start = text.trim_start().chars().take(200).collect::<String>().to_lowercase();
    match kind {
        _ if text.len() > DOCUMENT_BYTES => {
            let limit = DOCUMENT_BYTES >> 20;
            return Err(invalid!(
                "the file is over the limit of {limit} MB; save the puzzles as CSV"
            ));
        }
        _ if !window.has_ended() => return Ok(Pause::NeedsText),
        Kind::Statements if text.len() > RECORD_BYTES => out.push_too_long(line, text),
        Kind::Statements => out.push(Frame::Statements, line, text.trim_end()),
        Kind::Markup if start.contains("<!doctype html") || start.contains("<html") => {
            for (number, line) in (line..).zip(text.lines()) {
                if daily_killer::json_in(line).is_some() {
                    out.push(Frame::Line, number, line.trim());
                }
            }
        }
        Kind::Markup if start.contains("ksudoku") => {
            let cure = "write the cages as `3 r1c1 r1c2`, one on each line, or scan a screenshot";
            return Err(invalid!("KSudoku's saved games are not read; {cure}"));
        }
        Kind::Markup => frame_games(text.trim_start(), line, out)?,
    }
    match out.count() {
        0 => Err(invalid!(
            "this is a web page or XML with no puzzle in it; give the puzzle's own link or file"
        )),
        _ => Ok(Pause::Ended),
    }
}

fn frame_games(xml: &str, mut line: u64, out: &mut Frames) -> Result<(), Invalid> {
    let document = open_sudoku::parse(xml)?;
    let root = document.root_element();
    if root.tag_name().name() != "opensudoku" {
        let kind = excerpt(root.tag_name().name());
        return Err(invalid!(
            "XML of the kind {kind} is not read, only OpenSudoku's; save the puzzles as CSV"
        ));
    }
    let mut counted = 0;
    for element in root.descendants().skip(1).filter(Node::is_element) {
        line += count_lines(&xml[counted..element.range().start]);
        counted = element.range().start;
        match element.tag_name().name() {
            "game" if element.children().any(|child| child.is_element()) => {
                return Err(invalid!(
                    "the game on line {line} holds other elements; export the file again"
                ));
            }
            "game" => out.push(Frame::Element, line, &xml[element.range()]),
            name => {
                let text = element.attribute("name").or(element.text()).unwrap_or_default();
                out.pass_over_title(line, &format!("{name}: {}", text.trim()));
            }
        }
    }
    Ok(())
}
