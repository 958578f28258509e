//! What the name of a file says of its content.

use std::io;
use std::path::Path;

/// Kinds of compression and archive, other than `gz`.
const PACKINGS: &str = "7z br bz2 lz4 lzma rar svgz tar tgz xz zip zst zstd";
const TEXTS: &str = "cnf csv dzn htm html json jsonl mzn ndjson sdk sdm toml tsv xml yaml yml";
const DOCUMENTS: &str = "arrow avif bmp db doc docx eps epub feather gif heic jpeg jpg npy npz ods \
                         odt parquet pdf pickle pkl png pptx ps rtf sqlite svg tif tiff webp xls xlsx";

/// The extension of `path`, if it is one of the words of `list`.
fn extension_in(list: &'static str, path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    list.split(' ').find(|known| extension.eq_ignore_ascii_case(known))
}

pub(crate) fn is_gzip(path: &Path) -> bool {
    extension_in("gz", path).is_some()
}

/// The name of what is inside `path`: itself, unless it ends in `.gz`.
pub(crate) fn unpacked(path: &Path) -> &Path {
    path.file_stem().filter(|_| is_gzip(path)).map_or(path, Path::new)
}

pub(super) fn refuse_other_packing(path: &Path) -> io::Result<()> {
    extension_in(PACKINGS, unpacked(path)).map_or(Ok(()), |packing| {
        let why = format!("`.{packing}` is not written; end the name in .gz, or use a pipe");
        Err(io::Error::new(io::ErrorKind::InvalidInput, why))
    })
}

/// A well-known extension, in lower case. Others, such as `txt` and `out`, promise nothing.
#[derive(Clone, Copy)]
pub(crate) enum Extension {
    /// A notation that people also use loosely, as `.json` for JSON Lines.
    Text(&'static str),
    /// A picture, a spreadsheet or the like, which no program would open if it held rows of text.
    Document(&'static str),
}

impl Extension {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let among = |list| extension_in(list, unpacked(path));
        among(TEXTS).map(Self::Text).or_else(|| among(DOCUMENTS).map(Self::Document))
    }
}

/// The notation that the name `path` stands for.
pub(crate) fn format_of(path: &Path) -> Option<crate::format::Format> {
    let path = unpacked(path);
    crate::format::Format::for_path(path)
        .or_else(|| extension_in("cnf json mzn", path)?.parse().ok())
}
