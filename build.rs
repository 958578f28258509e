//! Lists the files of the page, which `src/web/server/assets.rs` builds into the binary.

use std::path::Path;
use std::{env, fs, io};

use walkdir::{DirEntry, WalkDir};

const PAGE: &str = "page";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_WEB").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed={PAGE}");
    let mut files = Vec::new();
    let is_shown = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    for entry in WalkDir::new(PAGE).into_iter().filter_entry(is_shown) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = format!("/{}", entry.path().display()).replace('\\', "/");
            let name = &path[PAGE.len() + 2..];
            let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
            files.push(format!("({name:?}, {text})"));
        }
    }
    files.sort();
    let folder = env::var_os("OUT_DIR").expect("cargo names a folder for a build script");
    fs::write(Path::new(&folder).join("page.rs"), format!("&[{}]", files.join(",\n")))
}
