//! From the bytes of a file to its text: compression and encodings.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::error::Cause;

pub(super) type Reader = Box<dyn Read + Send>;

const WORKBOOK: &str = "this is a workbook or an archive; save the sheet as CSV, or unpack it";
const PICTURE: &str = "this is a picture; read it with `killer-batch scan`";
pub(super) const BINARY: &str = "this is not a text file";

/// Files that people try, by their first bytes, and what to do with them instead.
const OTHER_FILES: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", WORKBOOK),
    (b"\xd0\xcf\x11\xe0", WORKBOOK),
    (b"\x89PNG", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"GIF8", PICTURE),
    (b"RIFF", PICTURE),
    (b"%PDF", "this is a PDF; save the page as a picture and read that with `killer-batch scan`"),
    (b"\xfd7zX", "this is packed with xz, and only gzip and zstd are unpacked; unpack it first"),
    (b"7z\xbc\xaf", "this is a 7-Zip archive; unpack it first"),
    (b"PAR1", "this is a Parquet file; save it as CSV"),
    (b"\xff\xfe\0\0", "this is UTF-32 text; save it as UTF-8"),
];

/// Unpacks `reader` and turns UTF-16 into UTF-8, and names each such layer that it takes off.
pub(super) fn open(mut reader: Reader) -> Result<(Reader, Vec<&'static str>), Cause> {
    const MOST_LAYERS: usize = 3;
    let refuse = |advice: &str| Err(Cause::NoPuzzles(advice.to_owned()));
    let mut layers = Vec::new();
    while layers.len() <= MOST_LAYERS {
        let mut start = Vec::new();
        reader.by_ref().take(4).read_to_end(&mut start)?;
        if let Some((_, advice)) = OTHER_FILES.iter().find(|(magic, _)| start.starts_with(magic)) {
            return refuse(advice);
        }
        let whole = Cursor::new(start.clone()).chain(reader);
        let encoding = match start[..] {
            [0x1f, 0x8b, ..] => {
                reader = Box::new(Gzip(Some(GzDecoder::new(BufReader::new(whole)))));
                layers.push("gzip");
                continue;
            }
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                let source = BufReader::new(whole);
                reader = Box::new(Zstd { source, frame: FrameDecoder::new(), in_frame: false });
                layers.push("zstd");
                continue;
            }
            [b'B', b'Z', b'h', b'1'..=b'9'] => {
                return refuse(
                    "this is packed with bzip2, and only gzip and zstd are unpacked; unpack it first",
                );
            }
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => UTF_16LE,
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => UTF_16BE,
            _ if start.iter().any(|&byte| (1..b'\t').contains(&byte) || byte == 0x7f) => break,
            _ => return Ok((Box::new(whole), layers)),
        };
        layers.push(encoding.name());
        return Ok((
            Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(whole)),
            layers,
        ));
    }
    refuse(BINARY)
}

/// Appends `bytes` to `text`, with whatever is not UTF-8 taken as Windows-1252. Returns how many
/// it used: unless they are the last, a character that is cut short waits for more.
pub(super) fn push_text(bytes: &[u8], is_last: bool, text: &mut String) -> usize {
    let mut rest = bytes;
    loop {
        let error = match str::from_utf8(rest) {
            Ok(valid) => {
                text.push_str(valid);
                return bytes.len();
            }
            Err(error) => error,
        };
        let (valid, other) = rest.split_at(error.valid_up_to());
        text.push_str(str::from_utf8(valid).unwrap_or_default());
        if error.error_len().is_none() && !is_last {
            return bytes.len() - other.len();
        }
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(&other[..1]).0);
        rest = &other[1..];
    }
}

/// Reads any number of gzip members. Zeros may follow them, as on a tape.
struct Gzip<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            if let count @ 1.. = member.read(out)? {
                return Ok(count);
            }
            let source = member.get_mut();
            while source.fill_buf()?.first() == Some(&0) {
                source.consume(1);
            }
            let has_more = !source.fill_buf()?.is_empty();
            self.0 =
                self.0.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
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
