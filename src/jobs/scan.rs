//! Scanning many pictures into one collection.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::output::{Encoded, Encoder, PuzzleSink};
use crate::format::{Invalid, Record};
use crate::scan::{Corners, Scan, ScanOptions, scan, with_diagonals};
use crate::support::folder;
use crate::support::pipeline::Pipeline;
use crate::{CellSet, Status};

/// The files of a folder that are taken for pictures. Those that cannot be read are reported.
const EXTENSIONS: [&str; 12] =
    ["jpg", "jpeg", "jfif", "png", "webp", "heic", "heif", "avif", "gif", "bmp", "tif", "tiff"];
const MAX_FILE_BYTES: u64 = 256 << 20;

/// How to scan.
pub(crate) struct Scanning {
    pub(crate) entries: Entries,
    pub(crate) corners: Option<Corners>,
}

/// Which of a player's digits become givens.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Entries {
    /// The puzzle as it was published
    None,
    /// Those typed into an app, but no handwriting
    Typed,
    /// Handwriting too
    All,
}

/// The counts of a run.
#[derive(Default)]
pub(crate) struct Scanned {
    pub(crate) pictures: usize,
    pub(crate) to_check: usize,
    pub(crate) some_failed: bool,
}

/// What became of one picture.
struct Picture {
    /// Lines for standard error.
    notes: Vec<String>,
    puzzle: Option<Encoded>,
    needs_check: bool,
    failed: bool,
}

impl Scanning {
    /// Writes the puzzle in each of `paths`. `tell` hears what there is to say of it.
    pub(crate) fn run(
        &self,
        pipeline: &Pipeline,
        paths: &[PathBuf],
        sink: &mut PuzzleSink,
        tell: fn(&str),
    ) -> anyhow::Result<Scanned> {
        let names_differ =
            paths.iter().map(|path| path.file_name()).collect::<HashSet<_>>().len() == paths.len();
        let (encoder, mut scanned) = (sink.encoder(), Scanned::default());
        pipeline.map_items(
            paths,
            sink,
            |_| (),
            |(), path, text| {
                let id = path.file_name().filter(|_| names_differ).unwrap_or(path.as_os_str());
                read(path, &id.to_string_lossy(), self, &encoder, text).unwrap_or_else(|error| {
                    let notes = vec![format!("error: {}: {error:#}", path.display())];
                    Picture { notes, puzzle: None, needs_check: false, failed: true }
                })
            },
            |picture, text, sink| {
                if let Some(puzzle) = picture.puzzle {
                    sink.push(puzzle, text)?;
                }
                picture.notes.iter().for_each(|line| tell(line));
                scanned.pictures += 1;
                scanned.to_check += usize::from(picture.needs_check);
                scanned.some_failed |= picture.failed;
                anyhow::Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(scanned)
    }
}

/// The files named, and the pictures in and under the folders named.
pub(crate) fn pictures(arguments: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in arguments {
        let context = || format!("cannot read {}", path.display());
        if path != "-" && fs::metadata(path).with_context(context)?.is_dir() {
            let before = paths.len();
            paths.extend(folder::files(path, usize::MAX, is_picture).with_context(context)?);
            ensure!(paths.len() > before, "{} holds no pictures", path.display());
        } else {
            paths.push(path.clone());
        }
    }
    Ok(paths)
}

fn is_picture(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension))
}

fn contents(path: &Path) -> anyhow::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut file = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut file)?;
    ensure!(file.len() as u64 <= MAX_FILE_BYTES, "the file is over 256 MiB; crop or shrink it");
    Ok(file)
}

/// Scans one picture and appends its row to `text`.
fn read(
    path: &Path,
    id: &str,
    scanning: &Scanning,
    encoder: &Encoder,
    text: &mut Vec<u8>,
) -> anyhow::Result<Picture> {
    let scan = scan(
        &contents(path)?,
        &ScanOptions { corners: scanning.corners, ..ScanOptions::default() },
    )?;
    let kept = match scanning.entries {
        Entries::None => CellSet::NONE,
        Entries::Typed => scan.entries.filled() - scan.handwritten - scan.mistakes,
        Entries::All => scan.entries.filled() - scan.mistakes,
    };
    let mut draft = if scan.diagonals { with_diagonals(&scan.draft) } else { scan.draft.clone() };
    kept.iter().for_each(|cell| draft.givens.set(cell, scan.entries.digits()[cell.index()]));

    let mut record =
        draft.validate().map_or_else(|faults| Invalid::from(faults).into(), Record::new);
    let label = label(&scan);
    (record.id, record.label) = (Some(id.into()), label.as_str().into());
    let puzzle = encoder.encode_any(&record, text)?;

    let mut notes: Vec<String> = scan.corrections.iter().map(ToString::to_string).collect();
    notes.extend(scan.warnings.iter().cloned());
    notes.extend(entry_notes(&scan, kept));
    if !label.is_empty() {
        notes.push(label.clone());
    }
    Ok(Picture {
        notes: notes.iter().map(|line| format!("{}: {line}", path.display())).collect(),
        puzzle: Some(puzzle),
        needs_check: !label.is_empty(),
        failed: matches!(scan.status, Status::Invalid | Status::Unsolvable),
    })
}

/// What to check, so that the doubts stay with the puzzle; empty if there are none.
fn label(scan: &Scan) -> String {
    let whole = (!scan.warnings.is_empty()).then(|| "unconfirmed".to_owned());
    let doubts: Vec<_> =
        whole.into_iter().chain(scan.doubts().map(|doubt| doubt.subject.to_string())).collect();
    if doubts.is_empty() { String::new() } else { format!("check: {}", doubts.join("; ")) }
}

fn entry_notes(scan: &Scan, kept: CellSet) -> impl Iterator<Item = String> {
    let groups = [
        (kept, "written as givens (--entries none leaves them out)"),
        (scan.entries.filled() - kept - scan.mistakes, "left out (--entries all keeps them)"),
        (scan.mistakes, "left out because they break the solution"),
    ];
    let present = groups.into_iter().filter(|(cells, _)| !cells.is_empty());
    present.map(|(cells, fate)| format!("A player's digits {fate}: {}.", cells.len()))
}
