//! The files of a folder.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// The files in `folder`, down to `depth` levels, whose names in lower case are `wanted`.
///
/// They come in order of name, without hidden files and folders. Links to folders are not
/// followed, as they can form a loop.
pub(crate) fn files(
    folder: &Path,
    depth: usize,
    wanted: impl Fn(&str) -> bool,
) -> io::Result<Vec<PathBuf>> {
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_shown) {
        let entry = entry?;
        if wanted(&entry.file_name().to_string_lossy().to_lowercase()) && !entry.path().is_dir() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn files_come_in_order_of_name_and_hidden_ones_do_not() {
        // Its own name starts with a dot.
        let root = tempfile::tempdir().unwrap();
        for name in ["c.CSV", "b.csv/d.csv", "a.csv", "a.txt", ".e.csv", ".git/f.csv"] {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        let found = |depth| files(root.path(), depth, |name| name.ends_with(".csv")).unwrap();
        let paths = ["a.csv", "b.csv/d.csv", "c.CSV"].map(|name| root.path().join(name));
        assert_eq!(found(usize::MAX), paths);
        assert_eq!(found(1), [&*paths[0], &*paths[2]]);
    }
}
