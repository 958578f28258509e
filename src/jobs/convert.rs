//! Writing a collection in another notation.

use std::ops::ControlFlow;

use super::output::PuzzleSink;
use crate::format::Feed;
use crate::support::pipeline::Pipeline;

/// Writes each puzzle of `feed` that `sink` can hold, and counts the rest. `left_out` hears why.
pub(crate) fn convert(
    pipeline: &Pipeline,
    feed: &Feed,
    sink: &mut PuzzleSink,
    left_out: fn(&str),
) -> anyhow::Result<u64> {
    let (encoder, mut refused) = (sink.encoder(), 0);
    pipeline.map_records(
        feed,
        sink,
        |_| (),
        |(), file, record, text| {
            let encoded = encoder.encode(&record, text);
            encoded.map_err(|why| format!("{file}:{}: puzzle {}: {why}", record.line, record.id()))
        },
        |encoded, text, sink| {
            match encoded {
                Ok(puzzle) => sink.push(puzzle, text)?,
                Err(why) => {
                    left_out(&why);
                    sink.skip();
                    refused += 1;
                }
            }
            anyhow::Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(refused)
}
