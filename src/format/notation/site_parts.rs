//! What the JSON of the setters' sites has in common: a board of cells, and notes in prose.

use crate::format::error::{excerpt, invalid};
use crate::format::record::parsed::Parsed;
use crate::format::record::role::Role;
use crate::format::record::unused::Unused;
use crate::format::record::words;
use crate::format::syntax::grid;
use crate::format::syntax::json::Json;
use crate::format::syntax::values::{cells_of, text_of};
use crate::format::{Invalid, Note};
use crate::{Cell, Variant};

/// Reads the givens of `board`. If it `is_flagged`, a digit is one only if its cell says `given`,
/// and a cell may name its region.
pub(super) fn read_givens(
    board: &Json<'_>,
    is_flagged: bool,
    parsed: &mut Parsed,
) -> Result<(), Invalid> {
    let side = cells_of(board).take(82).count().isqrt();
    let (mut regions, mut has_regions) = (Vec::with_capacity(81), false);
    for (cell, entry) in grid::cells(side).iter().zip(cells_of(board)) {
        let (value, given) = (entry.get(&["value", "v"]), entry.get(&["given"]));
        match value.number() {
            Some(_) if is_flagged && given.is_off() => {
                parsed.suspect("the digits that are not given")
            }
            Some(digit @ 1..=9) => parsed.givens.set(cell, digit as u8),
            _ if value.to_plain().trim().is_empty() => {}
            _ => {
                let value = excerpt(&value.to_plain());
                return Err(invalid!("the given {value} in {cell} is not a digit from 1 to 9"));
            }
        }
        let mut used = vec![value, given];
        regions.push(entry.get(&["region"]).number().unwrap_or(usual_region(cell, side)));
        for (key, member) in entry.members() {
            match key.to_ascii_lowercase().as_str() {
                "region" if member.number().is_some() => has_regions = true,
                "region" => {
                    parsed.refuse(key, Invalid::rule(format_args!("{cell} is in no region")))
                }
                "givenpencilmarks" | "pencilmarks" | "centremarks" | "candidates" => {
                    // Sudoku Maker keeps its solver's candidates as one number.
                    if !member.is_off()
                        && member.number().is_none()
                        && parsed.givens.get(cell).is_none()
                    {
                        parsed.refuse(
                            key,
                            Invalid::rule(format_args!("restricted candidates in {cell}")),
                        );
                    }
                }
                "c" | "carray" | "highlight" | "colors" if member.is_off() => {}
                "c" | "carray" | "highlight" | "colors" => parsed.suspect("the cells' colours"),
                _ => continue,
            }
            used.push(member);
        }
        parsed.pass_over_members("cells", entry, &used[..used.len().min(16)]);
    }
    match has_regions {
        true => parsed.rules.add_regions(side, &Variant::regions_of(side, regions)),
        false => Ok(()),
    }
}

/// The box that f-puzzles puts a cell in. A grid whose side is prime has its rows for boxes.
fn usual_region(cell: Cell, side: usize) -> u32 {
    let high = (1..=side.isqrt()).rfind(|&high| side.is_multiple_of(high)).unwrap_or(1);
    (cell.row() / high * high + cell.column() / (side / high)) as u32
}

/// Takes a `key` that is not `known` for a rule: these sites have a key for each.
pub(super) fn take_key(key: &str, value: &Json<'_>, known: &str, parsed: &mut Parsed) {
    if value.is_off()
        || words::is_among(known, &key.to_ascii_lowercase())
        || parsed.options.ignores(key)
    {
        parsed.note(Note::PassedOver(excerpt(key)));
    } else if value.truth() != Some(true) {
        parsed.refuse(key, Invalid::rule(excerpt(key)));
    } else if let Err(rule) = parsed.rules.add(key) {
        parsed.refuse(key, rule);
    }
}

/// The name and text of a note that is kept as a cage's clue, such as `title: Mine`.
pub(super) fn note_in<'a>(clue: &'a Json<'_>) -> Option<(String, &'a str)> {
    let (name, text) = clue.text()?.split_once(':')?;
    name.chars().all(char::is_alphabetic).then(|| (name.to_lowercase(), text.trim()))
}

/// Takes the title, author, solution or rules of a puzzle, and passes over any other note.
pub(super) fn take_note(name: &str, note: &Json<'_>, parsed: &mut Parsed) {
    let text = text_of(note).map_or_else(|_| note.to_plain(), |text| text.trim().to_owned());
    let is_new = |name| !parsed.columns.iter().any(|column| column.0 == name);
    match name {
        _ if text.is_empty() => {}
        "title" | "t" | "name" => {
            if is_new("title") {
                parsed.columns.push(("title".to_owned(), Role::Name, text.clone()));
            }
            parsed.label = text;
        }
        "author" if is_new("author") => {
            parsed.columns.push(("author".to_owned(), Role::Credit, text))
        }
        // The editors save blanks when there is no solution, and `?` for a cell that is not checked.
        "solution" if text.contains(['.', '0', '?']) => {
            if text.contains(|c| ('1'..='9').contains(&c)) {
                parsed.note(Note::PassedOver("a solution with blanks".to_owned()));
            }
        }
        "solution" => parsed.solution = text,
        "rules" | "ruleset" | "comment" if !parsed.options.ignores(name) => {
            parsed
                .unused
                .push(Unused::RulesText { name: name.to_owned(), text: note.to_lines().into() });
        }
        "bgimage" => parsed.refuse(name, Invalid::rule("one that is drawn with `bgimage`")),
        _ if note.truth() == Some(true) && Role::ranked(name).0 == Role::Rule => {
            take_key(name, note, "", parsed)
        }
        _ => parsed.pass_over_key(name, note),
    }
}
