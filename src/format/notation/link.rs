//! Links that hold a puzzle, and the packed puzzles in them.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::line::is_separator;
use super::{fpuzzles, iss, site, solo, sudokuwiki};
use crate::Puzzle;
use crate::format::error::{excerpt, invalid};
use crate::format::record::parsed::Parsed;
use crate::format::record::role::Role;
use crate::format::syntax::json::Json;
use crate::format::syntax::{grid, lz};
use crate::format::{Format, Invalid, Record, Refusal};

/// Part of a link, and the notation behind it.
const SITES: &[(&str, Format)] = &[
    ("f-puzzles.com/", Format::FPuzzles),
    ("sudokupad.app/", Format::SudokuPad),
    ("sudokupad.svencodes.com/", Format::SudokuPad),
    ("crackingthecryptic.com/", Format::SudokuPad),
    ("sudokumaker.app/", Format::SudokuMaker),
    ("sudokuwiki.org/", Format::SudokuWiki),
    ("/solo.html", Format::Solo),
    ("/Interactive-Sudoku-Solver/", Format::Iss),
];

/// What a SudokuPad ID has before its payload, the longer of two alike first.
const PREFIXES: [&str; 5] = ["fpuzzles", "fpuz", "scl", "ctc", "scf"];

/// Whether `text` is or holds a link, or is a payload alone.
pub(super) fn marks(text: &str) -> bool {
    is_address(text) || text.len() > 60 && without_prefix(text).starts_with("N4")
}

/// Whether `text` is or holds a link.
pub(super) fn is_address(text: &str) -> bool {
    let is_one_word = !text.contains([' ', '\t']);
    // A title may name a site, but it does not end in a long link.
    let is_long =
        || text.len() > 200 || text.rsplit(' ').next().is_some_and(|word| word.len() > 100);
    match site_of(text) {
        Some(_) => is_one_word || is_long(),
        None => is_one_word && (text.starts_with("http://") || text.starts_with("https://")),
    }
}

/// Whether `text` is a link that is too short to hold a puzzle.
pub(crate) fn is_short(text: &str) -> bool {
    is_address(text) && text.split(['/', '?', '&']).all(|part| part.len() < 50) && text.len() < 200
}

/// Whether `text` is the short address of a page on a site that is not known.
pub(crate) fn is_elsewhere(text: &str) -> bool {
    is_short(text) && site_of(text).is_none() && !text.contains("penpa")
}

fn site_of(text: &str) -> Option<&'static (&'static str, Format)> {
    text.contains('/').then(|| SITES.iter().find(|(site, _)| text.contains(site)))?
}

fn without_prefix(id: &str) -> &str {
    PREFIXES.iter().find_map(|prefix| id.strip_prefix(prefix)).unwrap_or(id)
}

/// Reads the link in `text`. What stands before it is the id, and a remark may follow it.
pub(super) fn read(text: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    let Some(&(site, format)) = site_of(text) else {
        let read = if text.starts_with("http") { read_stranger } else { read_payload };
        return read(text, parsed);
    };
    let (before, rest) = text.split_once(site).unwrap_or_default();
    // A space in a packed puzzle was a `+`, and one in an ISS string may stand before a constraint.
    let is_packed = matches!(format, Format::FPuzzles | Format::SudokuPad | Format::SudokuMaker);
    let is_end = |&(at, mark): &(usize, &str)| {
        mark != " " || !is_packed && !rest[at..].trim_start().starts_with(['.', '~'])
    };
    let end = rest
        .match_indices(['"', '\t', ')', '>', ' '])
        .find(is_end)
        .map_or(rest.len(), |(at, _)| at);
    let path = &*percent_decode_str(&rest[..end]).decode_utf8_lossy();
    let name = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "./-".contains(c));
    let name = name.trim_end_matches("https:").trim_end_matches("http:").trim_matches(is_separator);
    if !name.is_empty() && !name.contains('<') {
        parsed.set_id(name);
    }
    parsed.pass_over_remark(rest[end..].trim_matches(|c| is_separator(c) || ")>".contains(c)))?;
    let is_puzzle =
        |key: &str| ["load", "puzzle", "bd", "q", "puzzleid"].contains(&&*key.to_lowercase());
    for (key, value) in parameters(path).filter(|(key, _)| !is_puzzle(key)) {
        parsed.pass_over_key(key, &Json::Text(value.into()));
    }

    parsed.origin.notation = format;
    let short = || short_link(text);
    match format {
        Format::FPuzzles => read_payload(parameter(path, "load").ok_or_else(short)?, parsed),
        Format::SudokuMaker => read_payload(parameter(path, "puzzle").ok_or_else(short)?, parsed),
        Format::SudokuWiki => {
            read_sudokuwiki(path, parameter(path, "bd").ok_or_else(short)?, parsed)
        }
        Format::Solo => solo::read(path.split_once('#').ok_or_else(short)?.1, parsed),
        Format::Iss => iss::read(parameter(path, "q").ok_or_else(short)?, parsed),
        _ => {
            let id =
                parameter(path, "puzzleid").unwrap_or(path.strip_prefix("sudoku/").unwrap_or(path));
            let is_short =
                without_prefix(id) == id || id.split('?').next().is_some_and(|id| id.len() < 50);
            if is_short { Err(short()) } else { read_payload(id, parsed) }
        }
    }
}

/// Reads the link of a site that is not known, if it plainly holds a grid and nothing more.
fn read_stranger(link: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    if link.contains("penpa") && link.contains("p=") {
        return Err(invalid!(
            "Penpa+ links hold a drawing, and are not read; turn the link into a SudokuPad link with SudokuPad's Penpa+ importer"
        ));
    }
    let (grids, rest): (Vec<_>, Vec<_>) =
        link.split(['/', '?', '&', '=', '#']).partition(|part| part.len() >= 50);
    let givens = match grids[..] {
        [] => return Err(short_link(link)),
        [cells] => grid::parse_sized(cells, Some(9))
            .ok()
            .filter(|_| !link.to_lowercase().contains("killer")),
        _ => None,
    };
    (parsed.givens, _) = givens.ok_or_else(|| {
        invalid!(
            "the links of {} are not read; export the puzzle as an f-puzzles or SudokuPad link",
            excerpt(link)
        )
    })?;
    parsed.origin.notation = Format::Lines;
    parsed.pass_over("link", Role::Kind, &Json::Text(rest.join(" ").into()));
    Ok(())
}

/// Reads a packed puzzle, with or without its prefix.
fn read_payload(id: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    if id.starts_with("scf") {
        return Err(invalid!(
            "SudokuPad's compact `scf` links are not read; export the puzzle as an `scl` or \
             `fpuzzles` link"
        ));
    }
    let payload = percent_decode_str(without_prefix(id)).decode_utf8_lossy();
    let json = if payload.starts_with('{') { payload } else { lz::unpack(&payload)?.into() };
    site::read(&Json::parse(&json)?, parsed)
        .unwrap_or_else(|| Err(invalid!("the link holds {}, which has no grid", excerpt(&json))))
}

fn read_sudokuwiki(path: &str, board: &str, parsed: &mut Parsed) -> Result<(), Invalid> {
    let page = path.split(['.', '?']).next().unwrap_or_default().to_ascii_lowercase();
    if page == "killersudoku" || sudokuwiki::is_second_version(board) {
        return sudokuwiki::read(board, parsed);
    } else if page != "sudoku" {
        return Err(Invalid::rule(format_args!("those of SudokuWiki's page {}", excerpt(&page))));
    }
    parsed.givens = parsed.read_grid(board)?;
    Ok(())
}

fn parameters(path: &str) -> impl Iterator<Item = (&str, &str)> {
    let query = path.split_once('?').unwrap_or_default().1;
    query.split(['&', '#']).filter_map(|pair| pair.split_once('='))
}

/// The value of `name` in the query of `path`.
fn parameter<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    parameters(path).find_map(|(key, value)| key.eq_ignore_ascii_case(name).then_some(value))
}

pub(crate) fn short_link(link: &str) -> Invalid {
    let cure = "open it in a browser and export the full link (f-puzzles: Export, then Open With \
        Link; SudokuPad: the long link that has `scl` or `fpuzzles` after the site's name)";
    let cause =
        format!("{} is a short link and holds no puzzle, and nothing is fetched", excerpt(link));
    Invalid::of(Refusal::ShortLink, format!("{cause}; {cure}"))
}

pub(crate) fn to_fpuzzles(record: &Record<'_>, puzzle: &Puzzle) -> Result<String, &'static str> {
    Ok(format!("https://f-puzzles.com/?load={}", payload(record, puzzle)?))
}

pub(crate) fn to_sudokupad(record: &Record<'_>, puzzle: &Puzzle) -> Result<String, &'static str> {
    let payload = payload(record, puzzle)?;
    Ok(format!("https://sudokupad.app/fpuzzles{}", utf8_percent_encode(&payload, NON_ALPHANUMERIC)))
}

fn payload(record: &Record<'_>, puzzle: &Puzzle) -> Result<String, &'static str> {
    let packed = lz_str::compress_to_base64(&fpuzzles::to_fpuzzles(record, puzzle)?);
    // The crate pads with one `=` too many.
    let letters = packed.trim_end_matches('=');
    Ok(format!("{letters:=<0$}", letters.len().next_multiple_of(4)))
}
