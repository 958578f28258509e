//! Prepares what is built into the library: the files of the page, and the fonts.

use std::path::Path;
use std::{env, fs, io};

use walkdir::{DirEntry, WalkDir};

const PAGE: &str = "page";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").expect("cargo names a folder for a build script");
    let folder = Path::new(&folder);
    #[cfg(any(feature = "pdf", feature = "png"))]
    for (name, font) in [("regular", dejavu::sans::regular()), ("bold", dejavu::sans::bold())] {
        fs::write(folder.join(format!("{name}.ttf")), outlines_only(font))?;
    }
    if cfg!(feature = "web") {
        fs::write(folder.join("page.rs"), page()?)?;
    }
    Ok(())
}

/// The list of files that `src/web/server/assets.rs` includes.
fn page() -> io::Result<String> {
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
    Ok(format!("&[{}]", files.join(",\n")))
}

/// A TrueType `font` with zeros for the hinting, kerning and layout, which `src/render/font.rs`
/// never reads. Every offset stays true, and the static site's download is much the smaller.
#[cfg(any(feature = "pdf", feature = "png"))]
fn outlines_only(font: &[u8]) -> Vec<u8> {
    let number = |at: usize, bytes: usize| {
        font[at..at + bytes].iter().fold(0, |high, &byte| high << 8 | usize::from(byte))
    };
    let (mut kept, mut glyphs, mut offsets) = (font.to_vec(), 0, 0..0);
    for record in (12..).step_by(16).take(number(4, 2)) {
        let start = number(record + 8, 4);
        let table = start..start + number(record + 12, 4);
        match &font[record..record + 4] {
            b"glyf" => glyphs = start,
            b"loca" => offsets = table,
            // `name` holds the licence.
            b"cmap" | b"head" | b"hhea" | b"hmtx" | b"maxp" | b"name" => {}
            _ => kept[table].fill(0),
        }
    }
    let starts = Vec::from_iter(offsets.step_by(4).map(|at| glyphs + number(at, 4)));
    for start in starts.windows(2).filter(|ends| ends[0] < ends[1]).map(|ends| ends[0]) {
        // A glyph that is made of others has a negative count of contours.
        if let contours @ ..0x8000 = number(start, 2) {
            let hints = start + 12 + 2 * contours;
            kept[hints..hints + number(hints - 2, 2)].fill(0);
        }
    }
    kept
}
