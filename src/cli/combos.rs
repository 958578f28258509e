//! The `combos` command.

use std::io::{self, Write};

use super::common::ending::Exit;
use super::common::note;
use crate::Variant;
use crate::puzzle::combos::{Combos, Digits, combos, sum_range_up_to};
use crate::support::text::counted;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The cage's sum
    #[arg(required_unless_present = "table")]
    sum: Option<u32>,

    /// Its number of cells
    #[arg(required_unless_present = "table")]
    size: Option<usize>,

    /// Leave out the sets that hold any of these digits, such as 1,2
    #[arg(long, value_name = "DIGITS", value_parser = parse_digits)]
    exclude: Vec<Digits>,

    /// List only the sets that hold all of these digits
    #[arg(long, value_name = "DIGITS", value_parser = parse_digits)]
    include: Vec<Digits>,

    /// The grid, if it has fewer digits than nine: 4x4, 6x6 or 8x8
    #[arg(long, value_name = "RULES")]
    variant: Option<Variant>,

    /// Print the reference table for every size instead
    #[arg(long, conflicts_with_all = ["sum", "size", "exclude", "include"])]
    table: bool,
}

fn parse_digits(text: &str) -> Result<Digits, String> {
    let digits = text.chars().filter(|c| !matches!(c, ',' | ' ')).map(|c| match c {
        '1'..='9' => Ok(c as u8 - b'0'),
        _ => Err("give digits from 1 to 9, such as 1,2".to_owned()),
    });
    digits.collect()
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let mut out = io::stdout().lock();
    let all = args.variant.unwrap_or_default().digits();
    let Some((sum, size)) = args.sum.zip(args.size) else {
        write_table(all, &mut out)?;
        return Ok(Exit::Success);
    };
    let [include, exclude] = [args.include, args.exclude].map(|sets| union(&sets));
    let fitting = |sum| combos(sum, size).including(include).excluding(exclude | !all);
    let sets: Vec<Digits> = fitting(sum).collect();
    for set in &sets {
        writeln!(out, "{set}")?;
    }
    note(if sets.is_empty() {
        why_none(sum, size, all.len(), fitting)
    } else {
        digest(&sets, all)
    });
    Ok(Exit::Success)
}

fn union(sets: &[Digits]) -> Digits {
    sets.iter().fold(Digits::NONE, |all, &set| all | set)
}

fn digest(sets: &[Digits], all: Digits) -> String {
    let common = sets.iter().fold(Digits::ALL, |common, &set| common & set);
    let [common, unused] = [common, all - union(sets)]
        .map(|digits| if digits.is_empty() { "no digit".to_owned() } else { digits.to_string() });
    format!("{}; in every set: {common}; in none: {unused}", counted(sets.len() as u64, "set"))
}

fn why_none(sum: u32, size: usize, top: usize, fitting: impl Fn(u32) -> Combos) -> String {
    let Some(sums) = sum_range_up_to(size, top) else {
        let swapped = sum_range_up_to(sum as usize, top).is_some();
        let cure = if swapped { "; the sum comes first, then the size" } else { "" };
        return format!("no set: a cage has 1 to {top} cells, not {size}{cure}");
    };
    let cage = format!("a cage of {}", counted(size as u64, "cell"));
    if !sums.contains(&sum) {
        let (least, most) = sums.into_inner();
        let sums = if least == most { least.to_string() } else { format!("{least} to {most}") };
        return format!("no set: {cage} has a sum of {sums}, not {sum}");
    }
    let fits = |&sum: &u32| fitting(sum).next().is_some();
    let possible: Vec<String> = sums.filter(fits).map(|sum| sum.to_string()).collect();
    if possible.is_empty() {
        format!("no set: {cage} cannot meet --include and --exclude, whatever its sum")
    } else {
        format!("no set: with those digits, {cage} can total only {}", possible.join(", "))
    }
}

fn write_table(all: Digits, out: &mut impl Write) -> io::Result<()> {
    let combos = |sum, size| combos(sum, size).excluding(!all);
    let mut row = |[size, least, greatest, sets, single]: [&str; 5]| {
        writeln!(out, "{size:>4}  {least:<22}  {greatest:<22}  {sets:>4}  {single}")
    };
    row(["size", "least sum", "greatest sum", "sets", "sums with one set"])?;
    for (size, sums) in (1..=9).filter_map(|size| Some((size, sum_range_up_to(size, all.len())?))) {
        let [least, greatest] = [*sums.start(), *sums.end()]
            .map(|sum| format!("{sum:>2} ({})", combos(sum, size).next().unwrap_or_default()));
        let count = |sum| combos(sum, size).count();
        let sets: usize = sums.clone().map(count).sum();
        let single: Vec<String> =
            sums.filter(|&sum| count(sum) == 1).map(|sum| sum.to_string()).collect();
        row([&size.to_string(), &least, &greatest, &sets.to_string(), &single.join(" ")])?;
    }
    Ok(())
}
