//! Rows of CSV from structs, for the lists that are too short to need a writer of their own.

use csv::{QuoteStyle, WriterBuilder};
use serde::{Serialize, Serializer};

use crate::format::push_csv_text;

/// A field of free text, which is quoted and guarded as in every other file. A field of any other
/// type must be a number or a plain word.
#[derive(Default)]
pub(crate) struct Text<'a>(pub(crate) &'a str);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut field = Vec::new();
        push_csv_text(&mut field, self.0);
        serializer.serialize_bytes(&field)
    }
}

/// The line that names the fields of `R`.
pub(crate) fn header<R: Default + Serialize>() -> Vec<u8> {
    let mut lines = written(&R::default(), true);
    lines.truncate(memchr::memchr(b'\n', &lines).map_or(0, |end| end + 1));
    lines
}

/// The line of `row`.
pub(crate) fn line(row: &impl Serialize) -> Vec<u8> {
    written(row, false)
}

fn written(row: &impl Serialize, with_header: bool) -> Vec<u8> {
    let mut builder = WriterBuilder::new();
    builder.has_headers(with_header).quote_style(QuoteStyle::Never).buffer_capacity(256);
    let mut writer = builder.from_writer(Vec::new());
    writer.serialize(row).expect("a row is a flat struct");
    writer.into_inner().expect("a vector takes any bytes")
}
