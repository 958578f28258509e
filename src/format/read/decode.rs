//! From the bytes of a file to its text: compression and encodings.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::format::error::{Cure, ReadFailure, invalid};
use crate::format::{Invalid, Refusal};

pub(crate) type Reader = Box<dyn Read + Send>;

const WORKBOOK: &str = "a workbook or an archive; save the sheet as CSV, or unpack it";

const PICTURES: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"];

/// Other files that people try, by their first bytes, and what to do with them instead.
const OTHER_FILES: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", WORKBOOK),
    (b"\xd0\xcf\x11\xe0", WORKBOOK),
    (b"\xfd7zX", "packed with xz, and only gzip and zstd are unpacked; unpack it first"),
    (b"BZh", "packed with bzip2, and only gzip and zstd are unpacked; unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive; unpack it first"),
    (
        b"PAR1",
        "a Parquet file; save it as JSON Lines, with pandas' `to_json(orient='records', lines=True)`",
    ),
    (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
];

/// How an input is packed and encoded, from the outside in. Plain UTF-8 has neither.
#[derive(Debug, Default)]
pub(crate) struct Layers {
    pub packings: Vec<&'static str>,
    pub encoding: Option<&'static Encoding>,
}

/// Unpacks `reader` and turns it into UTF-8, from what its byte-order mark says or else from
/// `encoding`. UTF-8 itself passes through unchecked.
pub(crate) fn open(
    mut reader: Reader,
    encoding: Option<&'static Encoding>,
) -> Result<(Reader, Layers), ReadFailure> {
    const MOST_PACKINGS: usize = 3;
    let mut packings = Vec::new();
    while packings.len() <= MOST_PACKINGS {
        let mut start = Vec::new();
        reader.by_ref().take(4).read_to_end(&mut start)?;
        refuse_other_files(&start)?;
        let whole = Cursor::new(start.clone()).chain(reader);
        match start[..] {
            [0x1f, 0x8b, ..] => {
                reader = Box::new(MultiGzDecoder::new(whole));
                packings.push("gzip");
            }
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                let source = BufReader::new(whole);
                reader = Box::new(Zstd { source, frame: FrameDecoder::new(), in_frame: false });
                packings.push("zstd");
            }
            _ => {
                let marked = Encoding::for_bom(&start).map(|(marked, _)| marked);
                let encoding = marked.or(encoding).filter(|&encoding| encoding != UTF_8);
                let mut decoder = DecodeReaderBytesBuilder::new();
                let text = decoder.encoding(encoding).utf8_passthru(true).build(whole);
                return Ok((Box::new(text), Layers { packings, encoding }));
            }
        }
    }
    Err(invalid!("this is packed more than {MOST_PACKINGS} times; unpack it first").into())
}

fn refuse_other_files(start: &[u8]) -> Result<(), Invalid> {
    let picture = |cause| Err(Invalid::of(Refusal::Picture, cause).with([Cure::Scan]));
    match OTHER_FILES.iter().find(|(magic, _)| start.starts_with(magic)) {
        Some((_, what)) => Err(invalid!("this is {what}")),
        None if start == b"%PDF" => picture("this is a PDF; take a screenshot of the puzzle"),
        None if PICTURES.iter().any(|magic| start.starts_with(magic)) => {
            picture("this is a picture")
        }
        None => Ok(()),
    }
}

/// Why a file that starts with `bytes`, among which is a zero, is not read.
pub(crate) fn not_text(bytes: &[u8]) -> Invalid {
    match bytes {
        _ if bytes.starts_with(b"SQLite format 3") => invalid!(
            "this is an SQLite database; save its puzzles as CSV, with `sqlite3 -csv -header FILE \
             'SELECT * FROM TABLE'`"
        ),
        _ if memchr::memmem::find(bytes, b"\0ustar").is_some() => {
            invalid!("this is a tar archive; unpack it first")
        }
        [b'\t'..=b'~', 0, ..] => invalid!("this is not UTF-8").with([Cure::Encoding("utf-16le")]),
        [0, b'\t'..=b'~', ..] => invalid!("this is not UTF-8").with([Cure::Encoding("utf-16be")]),
        _ => invalid!("this is not a text file"),
    }
}

/// Reads any number of zstd frames, and checks their checksums.
struct Zstd<R> {
    source: BufReader<R>,
    frame: FrameDecoder,
    in_frame: bool,
}

impl<R: Read> Zstd<R> {
    fn start_frame(&mut self) -> io::Result<()> {
        match self.frame.reset(&mut self.source) {
            Ok(()) => self.in_frame = true,
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                let mut skipped = self.source.by_ref().take(length.into());
                if io::copy(&mut skipped, &mut io::sink())? < length.into() {
                    return Err(damaged("it is cut short"));
                }
            }
            Err(error) => return Err(damaged(error)),
        }
        Ok(())
    }

    fn end_frame(&mut self) -> io::Result<()> {
        self.in_frame = false;
        match self.frame.get_checksum_from_data() {
            Some(stated) if Some(stated) != self.frame.get_calculated_checksum() => {
                Err(damaged("wrong checksum"))
            }
            _ => Ok(()),
        }
    }
}

impl<R: Read> Read for Zstd<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            if !self.in_frame {
                if self.source.fill_buf()?.is_empty() {
                    return Ok(0);
                }
                self.start_frame()?;
            } else if self.frame.can_collect() > 0 {
                return self.frame.read(out);
            } else if self.frame.is_finished() {
                self.end_frame()?;
            } else {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                self.frame.decode_blocks(&mut self.source, one_block).map_err(damaged)?;
            }
        }
    }
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("cannot unpack the zstd data: {cause}"))
}
