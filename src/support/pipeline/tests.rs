use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::{Duration, Instant};

use super::{Ending, Pipeline};

/// Waits for something that another thread must bring about.
fn wait_until(happened: impl Fn() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < Duration::from_secs(90), "it never happened");
        thread::sleep(Duration::from_millis(1));
    }
}

/// Runs `work` on `items`, and gives the values in the order in which they arrive.
fn collect<T: Send>(
    pipeline: &Pipeline,
    items: impl Iterator<Item = usize> + Send,
    work: impl Fn(usize, &AtomicBool) -> T + Sync,
) -> (Ending, Vec<T>) {
    let mut values = Vec::new();
    let ending = pipeline.map_items(
        items,
        &mut io::sink(),
        Arc::clone,
        |halt, &item, _| work(item, halt),
        |value, _, _| {
            values.push(value);
            io::Result::Ok(Continue(()))
        },
    );
    (ending.unwrap(), values)
}

/// A pipeline of `threads` workers, however few cores there are.
fn with_exactly(threads: usize) -> Pipeline {
    Pipeline { threads, ..Pipeline::new(1) }
}

#[test]
fn no_more_threads_are_started_than_there_are_cores() {
    let cores = thread::available_parallelism().unwrap().get();
    let used = [0, 1, cores, cores + 1, 1024].map(|threads| Pipeline::new(threads).threads());
    assert_eq!(used, [cores, 1, cores, cores, cores]);
}

#[test]
fn values_and_text_arrive_in_order() {
    for threads in [1, 2, 7] {
        let (mut out, mut next) = (Vec::new(), 0);
        let ending = with_exactly(threads).map_items(
            0..20_000,
            &mut out,
            |_| (),
            |(), &item, text| {
                if item % 5000 == 4000 {
                    thread::sleep(Duration::from_millis(50));
                }
                write!(text, "{item},").unwrap();
                item
            },
            |item, text, out| {
                assert_eq!(item, next);
                next += 1;
                out.write_all(text).map(Continue)
            },
        );
        assert_eq!(ending.unwrap(), Ending::Done);
        assert!(out == (0..20_000).map(|item| format!("{item},")).collect::<String>().as_bytes());
    }
}

#[test]
fn slow_neighbours_after_many_quick_items_reach_every_worker() {
    let all_four = Barrier::new(4);
    let (_, values) = collect(&with_exactly(4), 0..50_000, |item, _| {
        (40_010..40_014).contains(&item).then(|| all_four.wait())
    });
    assert_eq!(values.iter().flatten().count(), 4);
}

#[test]
fn no_more_threads_are_busy_than_were_asked_for() {
    let (busy, most) = (AtomicUsize::new(0), AtomicUsize::new(0));
    collect(&with_exactly(3), 0..300, |_, _| {
        most.fetch_max(busy.fetch_add(1, SeqCst) + 1, SeqCst);
        wait_until(|| most.load(SeqCst) >= 3);
        thread::sleep(Duration::from_micros(200));
        busy.fetch_sub(1, SeqCst);
    });
    assert_eq!(most.into_inner(), 3);
}

#[test]
fn results_before_a_slow_item_are_flushed_while_it_runs() {
    struct Counting<'a>(usize, &'a AtomicUsize);
    impl Write for Counting<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            self.1.store(self.0, SeqCst);
            Ok(())
        }
    }
    let flushed = AtomicUsize::new(0);
    let ending = Pipeline::new(1).map_items(
        0..1000,
        &mut Counting(0, &flushed),
        |_| (),
        |(), &item, text| {
            wait_until(|| item != 900 || flushed.load(SeqCst) == 900);
            text.push(b'.');
        },
        |(), text, out| out.write_all(text).map(Continue),
    );
    assert_eq!((ending.unwrap(), flushed.into_inner()), (Ending::Done, 1000));
}

#[test]
fn workers_run_a_bounded_way_ahead_of_a_slow_item() {
    const TEXT: usize = 4096;
    let ahead = AtomicUsize::new(0);
    let ending = with_exactly(2).map_items(
        0..,
        &mut io::sink(),
        |_| (),
        |(), &item: &u64, text| {
            if item == 0 {
                wait_until(|| ahead.load(SeqCst) * TEXT > 30 << 20);
                thread::sleep(Duration::from_millis(200));
            }
            text.resize(TEXT, 0);
            ahead.fetch_add(1, SeqCst)
        },
        |ahead, _, _| {
            assert!(ahead * TEXT < 34 << 20, "{ahead} items ahead");
            io::Result::Ok(Break(()))
        },
    );
    assert_eq!(ending.unwrap(), Ending::Stopped);
}

#[test]
fn stopping_halts_the_work_under_way_on_an_endless_input() {
    let mut values = Vec::new();
    let ending = with_exactly(3).map_items(
        0..,
        &mut io::sink(),
        Arc::clone,
        |halt, &item: &u64, _| {
            wait_until(|| item < 10 || halt.load(SeqCst));
            item
        },
        |item, _, _| {
            values.push(item);
            io::Result::Ok(if item == 9 { Break(()) } else { Continue(()) })
        },
    );
    assert_eq!((ending.unwrap(), values), (Ending::Stopped, (0..10).collect()));
}

#[test]
fn cancelling_keeps_what_came_before_and_drops_what_was_cut_short() {
    let cancel = Arc::new(AtomicBool::new(false));
    let pipeline = Pipeline::new(1).with_cancel(Arc::clone(&cancel));
    let (ending, values) = collect(&pipeline, 0..1000, |item, halt| {
        if item == 500 {
            cancel.store(true, SeqCst);
            wait_until(|| halt.load(SeqCst));
        }
        item
    });
    assert_eq!((ending, values), (Ending::Cancelled, (0..500).collect()));
}

#[test]
fn an_idle_worker_takes_part_of_another_workers_item() {
    let both = Barrier::new(2);
    let (_, values) =
        collect(&with_exactly(2), 0..1, |_, _| rayon::join(|| both.wait(), || both.wait()));
    assert_eq!(values.len(), 1);
}

#[test]
fn the_sinks_error_ends_the_run() {
    let full = |(), _: &[u8], _: &mut io::Sink| Err(io::Error::from(io::ErrorKind::StorageFull));
    let result = with_exactly(2).map_items(0u64.., &mut io::sink(), |_| (), |(), _, _| (), full);
    assert_eq!(result.unwrap_err().kind(), io::ErrorKind::StorageFull);
}

#[test]
#[should_panic(expected = "item 77")]
fn a_workers_panic_reaches_the_caller() {
    collect(&with_exactly(2), 0.., |item, _| assert!(item != 77, "item 77"));
}
