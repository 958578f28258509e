//! The `generate` command.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use anyhow::Context;

use super::Exit;
use super::common::{self, ProgressBar, PuzzleOutput, Threads};
use crate::generate::{self, CageSizes, Houses, Options, Symmetry};
use crate::logic::Grade;
use crate::output::PuzzleSink;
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

    /// The size and houses, with `;` between them: 4x4, 6x6, 8x8, diagonals, windoku, house:CELLS,
    /// jigsaw:AABB..., or jigsaw alone for new regions each time [default: plain]
    #[arg(long, value_name = "RULES", value_parser = |text: &str| text.parse().map(Box::<Houses>::new))]
    variant: Option<Box<Houses>>,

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
            .with_variant(self.variant.as_deref().copied().unwrap_or_default())
            .with_grade(self.grade)
            .with_cage_sizes(self.cage_sizes)
            .with_symmetry(self.symmetry)
            .with_givens(self.givens)
            .with_hardening(self.harden.map_or(0, |guesses| guesses.unwrap_or(usual)))
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let mut sink = args.output.sink(&[])?;
    let exit = make(&args, &mut sink);
    args.output.finish(sink, exit)
}

fn make(args: &Args, sink: &mut PuzzleSink) -> anyhow::Result<Exit> {
    let started = Instant::now();
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let bar = ProgressBar::new(args.quiet || args.output.out.is_terminal());
    let pipeline = args.threads.pipeline().with_progress(bar.updater());
    let encoder = sink.encoder();
    let result =
        generate::run(&pipeline, &args.options(), seed, args.count, sink, |puzzle, sink| {
            let mut text = Vec::new();
            let encoded = encoder.encode(&puzzle.into(), &mut text)?;
            anyhow::Ok(sink.push(encoded, &text)?)
        });
    drop(bar);
    let made = sink.written();
    match made {
        0 => result?,
        _ => result.with_context(|| format!("stopped after {}", counted(made, "puzzle")))?,
    };
    if !args.quiet {
        let time = duration(started.elapsed().as_secs_f64() * 1e6);
        common::note(format_args!("made {} in {time} from --seed {seed}", counted(made, "puzzle")));
    }
    Ok(common::exit(false))
}
