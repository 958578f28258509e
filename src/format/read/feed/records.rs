//! A feed as the source of a run.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::chunks::Read;
use super::{Reader, Wanted};
use crate::format::{Feed, ReadError, Record};
use crate::support::pipeline::source::{Batch, Source, Supply};
use crate::support::pipeline::{Ending, Pipeline};

impl Pipeline {
    /// As [`Pipeline::map_items`], where `work` gets the name of an input and a record of it.
    ///
    /// If an input cannot be read, the records before the fault still reach the sink.
    pub(crate) fn map_records<S, T, W, E>(
        &self,
        feed: &Feed,
        out: &mut W,
        init: impl Fn(&Arc<AtomicBool>) -> S + Sync,
        work: impl Fn(&mut S, &str, Record<'_>, &mut Vec<u8>) -> T + Sync,
        sink: impl FnMut(T, &[u8], &mut W) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<Ending, E>
    where
        T: Send,
        W: Write + Send,
        E: From<io::Error> + From<ReadError> + Send,
    {
        let reader = match feed.stream() {
            Some(_) => AnyReader::Detached(Detached::new(feed.reader())?),
            None => AnyReader::Direct(Box::new(feed.reader())),
        };
        let work = |state: &mut S, wanted: &Wanted, index: usize, text: &mut Vec<u8>| {
            let (file, record) = (wanted.chunk.file(), wanted.chunk.record(index * wanted.step));
            if !record.own_notes().is_empty()
                && let Some(notices) = feed.notices()
            {
                notices.add(file, record.own_notes());
            }
            work(state, file, record, text)
        };
        let ending = self.map(Records { feed, reader }, out, init, work, sink);
        if let Some(notices) = feed.notices() {
            notices.finish();
        }
        ending
    }
}

impl Batch for Wanted {
    #[inline]
    fn len(&self) -> usize {
        if self.step == 1 { self.chunk.len() } else { self.chunk.len().div_ceil(self.step) }
    }
}

struct Records<'a> {
    feed: &'a Feed,
    reader: AnyReader,
}

enum AnyReader {
    Direct(Box<Reader>),
    Detached(Detached),
}

impl<E: From<ReadError>> Source<E> for Records<'_> {
    type Batch = Wanted;

    fn next(&mut self, patience: Duration) -> Result<Supply<Wanted>, E> {
        let read = match &mut self.reader {
            AnyReader::Direct(reader) => reader.read(),
            AnyReader::Detached(reader) => reader.read(patience),
        };
        Ok(match read? {
            Read::Records(wanted) => Supply::Batch(wanted),
            Read::Nothing => Supply::Pending,
            Read::Skipped(error) => {
                self.feed.skip(error)?;
                Supply::Pending
            }
            Read::End => Supply::End,
        })
    }

    fn expected(&self) -> Option<u64> {
        match &self.reader {
            AnyReader::Direct(reader) => reader.expected(),
            AnyReader::Detached(_) => None,
        }
    }

    fn is_live(&self) -> bool {
        matches!(self.reader, AnyReader::Detached(_))
    }
}

/// A reader on a thread of its own, which a run can leave behind in a read that never returns.
///
/// It reads only when asked, while the worker that asked waits, so it is no extra busy thread.
struct Detached {
    requests: Sender<()>,
    replies: Receiver<Result<Read<Wanted>, ReadError>>,
    has_asked: bool,
}

impl Detached {
    fn new(mut reader: Reader) -> io::Result<Self> {
        let ((requests, asked), (reply, replies)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new()
            .spawn(move || asked.iter().try_for_each(|()| reply.send(reader.read()).ok()))?;
        Ok(Self { requests, replies, has_asked: false })
    }

    fn read(&mut self, patience: Duration) -> Result<Read<Wanted>, ReadError> {
        if !std::mem::replace(&mut self.has_asked, true) {
            // If the thread is gone, the lack of a reply shows it.
            let _ = self.requests.send(());
        }
        match self.replies.recv_timeout(patience) {
            Ok(read) => {
                self.has_asked = false;
                read
            }
            Err(RecvTimeoutError::Timeout) => Ok(Read::Nothing),
            Err(RecvTimeoutError::Disconnected) => panic!("the thread that reads the input failed"),
        }
    }
}
