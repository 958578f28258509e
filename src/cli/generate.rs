//! The `generate` command.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::Context;

use super::Exit;
use super::common::{self, ProgressBar, PuzzleOutput, Threads};
use crate::generate::{self, CageSizes, Options, Symmetry};
use crate::logic::Grade;
use crate::text::{counted, duration};

/// The guesses that a bare `--harden` reaches for.
const HARD_KILLER: u64 = 2_000;
const HARD_CLASSIC: u64 = 10;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed and options give the same puzzles [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Make only puzzles of this grade
    #[arg(long, value_name = "G", value_parser = common::choice::<Grade>())]
    grade: Option<Grade>,

    /// Make classics, which have givens and no cages
    #[arg(long)]
    classic: bool,

    /// A range such as 2-5, or sizes with weights such as 2:79,3:15,4:6 [default: as in newspapers]
    #[arg(long, value_name = "SIZES")]
    cage_sizes: Option<CageSizes>,

    /// The symmetry of the cages and givens
    #[arg(long, default_value_t, value_parser = common::choice::<Symmetry>())]
    symmetry: Symmetry,

    /// Exactly this many givens [default: none for a killer, only those needed for a classic]
    #[arg(long, value_name = "N")]
    givens: Option<usize>,

    /// Search for puzzles that cost the solver at least this many guesses [default: 2000, or 10 for
    /// a classic]
    #[arg(long, value_name = "GUESSES")]
    harden: Option<Option<u64>>,

    #[command(flatten)]
    output: PuzzleOutput,

    #[command(flatten)]
    threads: Threads,

    /// Print no progress and no summary
    #[arg(short, long)]
    quiet: bool,
}

impl Args {
    fn options(&self) -> Options {
        let usual = if self.classic { HARD_CLASSIC } else { HARD_KILLER };
        Options::default()
            .with_classic(self.classic)
            .with_grade(self.grade)
            .with_cage_sizes(self.cage_sizes)
            .with_symmetry(self.symmetry)
            .with_givens(self.givens)
            .with_hardening(self.harden.map_or(0, |guesses| guesses.unwrap_or(usual)))
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let started = Instant::now();
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let writer = args.output.writer()?;
    let mut out = args.output.out.open([] as [&Path; 0])?;
    let bar = ProgressBar::new(args.quiet || args.output.out.is_terminal());
    let pipeline = args.threads.pipeline().with_progress(bar.updater());

    // The header waits for the first puzzle, so that a request that fails leaves an old file alone.
    let (mut text, mut made) = (Vec::new(), 0);
    writer.header(&mut text);
    let result =
        generate::run(&pipeline, &args.options(), seed, args.count, &mut out, |puzzle, out| {
            writer.write(&puzzle.into(), &mut text)?;
            out.write_all(&text)?;
            text.clear();
            made += 1;
            anyhow::Ok(())
        });
    drop(bar);
    match made {
        0 => result?,
        _ => result.with_context(|| format!("stopped after {}", counted(made, "puzzle")))?,
    };
    let exit = common::exit(false);
    if made > 0 || exit == Exit::Success {
        out.write_all(&text)?;
        out.finish()?;
    }
    if !args.quiet {
        let time = duration(started.elapsed().as_secs_f64() * 1e6);
        common::note(format_args!("made {} in {time} from --seed {seed}", counted(made, "puzzle")));
    }
    Ok(exit)
}
