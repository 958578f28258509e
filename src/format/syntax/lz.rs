//! Unpacks lz-string's base64 form, up to a limit.
//!
//! The `lz-str` crate packs our links, but has no limit when it unpacks, and a payload can grow
//! with the square of its length.

use std::ops::Range;

use crate::format::Invalid;
use crate::format::error::invalid;
use crate::format::limits::RECORD_BYTES;

/// The codes that are not places in the dictionary.
const NARROW_CHARACTER: usize = 0;
const WIDE_CHARACTER: usize = 1;
const END: usize = 2;

pub(crate) fn unpack(payload: &str) -> Result<String, Invalid> {
    let sextets = payload.bytes().filter(|byte| !b"\r\n".contains(byte)).map_while(sextet);
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut read = |width: u32| {
        (0..width)
            .try_fold(0, |value, place| Some(value | usize::from(bits.next()?) << place))
            .ok_or_else(damaged)
    };

    // Each word of the dictionary is a stretch of the text so far.
    let mut text: Vec<u16> = Vec::new();
    let mut words: Vec<Range<usize>> = vec![0..0; END + 1];
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        let highest_code = words.len() - usize::from(previous.is_none());
        match read(highest_code.ilog2() + 1)? {
            END => return Ok(String::from_utf16_lossy(&text)),
            code @ (NARROW_CHARACTER | WIDE_CHARACTER) => {
                text.push(read(if code == WIDE_CHARACTER { 16 } else { 8 })? as u16);
                words.push(start..start + 1);
            }
            code if code < words.len() => text.extend_from_within(words[code].clone()),
            code => {
                // The word that this very step defines: the last one and its first character.
                let last = previous.clone().filter(|_| code == words.len()).ok_or_else(damaged)?;
                text.extend_from_within(last.clone());
                text.push(text[last.start]);
            }
        }
        if text.len() > RECORD_BYTES {
            return Err(invalid!(
                "the link unpacks to over the limit of {} MB",
                RECORD_BYTES >> 20
            ));
        }
        words.extend(previous.replace(start..text.len()).map(|last| last.start..last.end + 1));
    }
}

/// A link may have a space for `+`, or use the alphabet that is made for links.
fn sextet(byte: u8) -> Option<u8> {
    Some(match byte {
        b'A'..=b'Z' => byte - b'A',
        b'a'..=b'z' => byte - b'a' + 26,
        b'0'..=b'9' => byte - b'0' + 52,
        b'+' | b' ' => 62,
        b'/' | b'-' => 63,
        _ => return None,
    })
}

fn damaged() -> Invalid {
    invalid!("the link is cut short or damaged; copy all of it again")
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::testing::rng;

    #[test]
    fn it_undoes_the_crate() {
        let mut rng = rng(1);
        for length in 1..300 {
            let letters = ['a', 'a', 'a', 'b', '{', 'é', '€', '🙂'];
            let text: String = (0..length).map(|_| letters[rng.random_range(0..8)]).collect();
            assert_eq!(unpack(&lz_str::compress_to_base64(&text)), Ok(text));
        }
    }

    #[test]
    fn a_payload_that_unpacks_past_the_limit_is_refused() {
        // One character, and then at each step the word that the step defines.
        let mut bits = vec![0, 0, 1, 0, 0, 0, 0, 1, 1, 0];
        for code in 4..4000_usize {
            bits.extend((0..=code.ilog2()).map(|place| code >> place & 1));
        }
        let alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let letter = |six: &[usize]| char::from(alphabet[six.iter().fold(0, |n, bit| 2 * n + bit)]);
        let payload: String = bits.chunks(6).map(letter).collect();
        assert!(unpack(&payload).unwrap_err().to_string().contains("limit of 4 MB"));
    }
}
