//! The `generate` command.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use anyhow::Context;

use super::common::ending::Exit;
use super::common::{self, ConditionArgs, ProgressBar, PuzzleOutput, Threads};
use crate::generate::{CageSizes, Options, Rules, Symmetry};
use crate::jobs::generate::{Amount, generate};
use crate::jobs::output::PuzzleSink;
use crate::support::text::{counted, duration};

/// The guesses that a bare `--harden` reaches for.
const HARD_KILLER: u64 = 2_000;
const HARD_CLASSIC: u64 = 10;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// How many puzzles to make, shared among the grades; with --rating, as a rising ramp
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Make this many of each grade asked for
    #[arg(long, value_name = "N", conflicts_with = "count")]
    each: Option<u64>,

    /// The same seed and options give the same puzzles [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    conditions: ConditionArgs,

    /// Make classics, which have givens and no cages
    #[arg(long)]
    classic: bool,

    /// The size and rules, with `;` between them: 4x4, 6x6, 8x8, diagonals, windoku, house:CELLS,
    /// anti-knight, anti-king, greater-than, jigsaw:AABB..., or jigsaw alone for new regions each
    /// time [default: plain]
    #[arg(long, value_name = "RULES")]
    variant: Option<Rules>,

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
            .with_variant(self.variant.clone().unwrap_or_default())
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
    let amount = args.each.map_or(Amount::InAll(args.count), Amount::OfEachGrade);
    let result =
        generate(&args.options(), &args.conditions.conditions()?, amount, seed, &pipeline, sink);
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
