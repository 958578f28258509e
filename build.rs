//! Lists the files of the page, which `src/web/assets.rs` builds into the binary.

use std::path::Path;
use std::{env, fs, io};

const PAGE: &str = "src/web/page";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_WEB").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed={PAGE}");
    let mut files = Vec::new();
    for entry in fs::read_dir(PAGE)? {
        let name = entry?.file_name().display().to_string();
        if !name.starts_with('.') {
            let path = format!("/{PAGE}/{name}");
            let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
            files.push(format!("({name:?}, {text})"));
        }
    }
    files.sort();
    let folder = env::var_os("OUT_DIR").expect("cargo names a folder for a build script");
    fs::write(Path::new(&folder).join("page.rs"), format!("&[{}]", files.join(",\n")))
}
