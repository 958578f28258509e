//! The names under which work waits until it is whole: `NAME.partial`, `NAME.2.partial` and so on.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::support::folder;

/// A longer name leaves no room for the ending.
const LONGEST_NAME: usize = 230;

fn name(path: &Path, number: u32) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
    let number = if number == 1 { String::new() } else { format!(".{number}") };
    path.with_file_name(format!("{name}{number}.partial"))
}

/// Has `create` make the first such name for `path` that is free, since the others hold work.
pub(crate) fn create<T>(
    path: &Path,
    create: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<(PathBuf, T)> {
    let mut number = 1;
    loop {
        let partial = name(path, number);
        match create(&partial) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            made => return Ok((partial, made?)),
        }
    }
}

/// The files that unfinished runs left beside `path`.
pub(super) fn existing(path: &Path) -> Vec<PathBuf> {
    let is_partial = |name: &str| name.ends_with(".partial");
    let files = folder::files(path.parent().unwrap_or(path), 1, is_partial).unwrap_or_default();
    let number = |file: &Path| Path::new(file.file_stem()?).extension()?.to_str()?.parse().ok();
    let is_its =
        |file: &PathBuf| [1, number(file).unwrap_or(1)].iter().any(|&n| *file == name(path, n));
    files.into_iter().filter(is_its).collect()
}
