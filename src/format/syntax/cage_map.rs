//! A cage's name in each cell, and a sum for each name.

use super::cages::{cage_with_sum_in, group_by};
use super::grid;
use crate::format::Invalid;
use crate::format::error::{excerpt, invalid};
use crate::support::sort;
use crate::{Cage, CellSet};

/// The names that mark a cell in no cage.
const NO_CAGE: [&str; 5] = [".", "-", "_", "-1", ""];

/// The sums of a map's cages.
#[derive(Debug)]
pub(crate) enum Sums<'a> {
    Named(Vec<(&'a str, u32)>),
    /// One for each name in order, or one for each cell.
    Listed(Vec<u32>),
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_mark = |c: char| c.is_whitespace() || ",;:=|/[](){}\"'>".contains(c);
    text.split(is_mark).filter(|word| !word.is_empty())
}

/// The `count` names in `text`, written apart or as one character each.
pub(crate) fn names(text: &str, count: usize) -> Option<Vec<&str>> {
    let apart: Vec<_> = words(text).take(2 * count).collect();
    let is_name = |name: &&str| {
        NO_CAGE.contains(name) || name.len() <= 3 && name.chars().all(char::is_alphanumeric)
    };
    if apart.len() == count {
        return apart.iter().all(is_name).then_some(apart);
    }
    let is_grouped = apart.iter().all(|word| word.len() == apart[0].len() && word.len() > 2);
    let letters = apart.iter().flat_map(|word| word.split_inclusive(|_| true));
    let letters: Vec<_> = letters.take(count + 1).collect();
    (is_grouped && letters.len() == count && letters.iter().all(is_name)).then_some(letters)
}

/// How often a name is followed by itself, `step` cells on. Cages do that, and digits do not.
pub(crate) fn repeats(names: &[&str], step: usize) -> usize {
    let is_name =
        |name: &str| name != "0" && !NO_CAGE.contains(&name) && !name.eq_ignore_ascii_case("x");
    names.iter().zip(names.iter().skip(step)).filter(|(a, b)| a == b && is_name(a)).count()
}

/// Whether `names` come in runs, as those of a map do.
pub(crate) fn has_runs(names: &[&str], least: usize) -> bool {
    repeats(names, 1) + repeats(names, 9) >= least
}

/// Whether `line` is names with their sums: `a=12 b=17`.
pub(crate) fn is_sums_line(line: &str) -> bool {
    let words: Vec<_> = words(line).filter(|word| *word != "-").collect();
    let is_pair =
        |pair: &[&str]| matches!(pair, [name, sum] if name.len() <= 2 && sum.parse::<u8>().is_ok());
    !words.is_empty() && words.chunks(2).all(is_pair)
}

/// The cages of 81 `names`, whose sums are written in `text`.
pub(crate) fn from_text(names: &[&str], text: &str) -> Result<Vec<Cage>, Invalid> {
    // With a sum in one cell of each cage, a dash stands in each of the others.
    let is_grid = [81, names.iter().filter(|name| !name.is_empty()).count()]
        .contains(&words(text).take(82).count())
        && words(text).all(|word| word.len() <= 2 && !word.contains(char::is_alphabetic));
    let is_filler =
        |word: &&str| ["-", "sum", "sums", "cage"].iter().any(|w| word.eq_ignore_ascii_case(w));
    let words: Vec<_> = words(text).filter(|word| is_grid || !is_filler(word)).take(1000).collect();
    let number = |word: &str| match word {
        "." | "-" => Ok(0),
        _ => word.parse().map_err(|_| invalid!("the cage sum {} is not a number", excerpt(word))),
    };
    let has_names = words.first().is_some_and(|word| number(word).is_err());
    let sums = if has_names || words.len() == 2 * groups(names).len() {
        let pairs = words.chunks(2).map(|pair| Ok((pair[0], number(pair.get(1).unwrap_or(&""))?)));
        Sums::Named(pairs.collect::<Result<_, Invalid>>()?)
    } else {
        Sums::Listed(words.into_iter().map(number).collect::<Result<_, _>>()?)
    };
    cages(names, &sums)
}

/// The cages of 81 `names`.
pub(crate) fn cages(names: &[&str], sums: &Sums<'_>) -> Result<Vec<Cage>, Invalid> {
    let groups = groups(names);
    let cage = |sum, cells| Cage::new(Some(sum), cells);
    let named = groups.iter().fold(CellSet::NONE, |all, group| all | group.1);
    let is_small_grid = |count: usize| count == named.len() && named == grid::cells(count.isqrt());
    match sums {
        Sums::Listed(sums) if sums.len() == groups.len() => {
            Ok(groups.iter().zip(sums).map(|(&(_, cells), &sum)| cage(sum, cells)).collect())
        }
        Sums::Listed(sums) if sums.len() == 81 || is_small_grid(sums.len()) => {
            let sums = grid::spread(sums.len().isqrt(), sums);
            groups.iter().map(|&(_, cells)| cage_with_sum_in(cells, &sums)).collect()
        }
        Sums::Listed(sums) => {
            Err(invalid!("the cage map has {} cages but {} sums", groups.len(), sums.len()))
        }
        Sums::Named(sums) => {
            if let Some((stray, _)) = sums.iter().find(|(name, _)| !names.contains(name)) {
                return Err(invalid!("cage {} has a sum but no cell in the map", excerpt(stray)));
            }
            let named = |&(name, cells): &(&str, CellSet)| {
                let mut stated =
                    sums.iter().filter(|(other, _)| *other == name).map(|&(_, sum)| sum);
                match stated.next() {
                    Some(sum) if stated.all(|other| other == sum) => Ok(cage(sum, cells)),
                    Some(_) => Err(invalid!("cage {} has two different sums", excerpt(name))),
                    None => Err(invalid!("cage {} of the map has no sum", excerpt(name))),
                }
            };
            groups.iter().map(named).collect()
        }
    }
}

/// Each name with its cells, in the order of the names: by number, or `A` to `Z` and `a` to `z`.
pub(crate) fn groups<'a>(names: &[&'a str]) -> Vec<(&'a str, CellSet)> {
    let mut groups = group_by(|cell| names[cell.index()]);
    groups.retain(|(name, _)| !NO_CAGE.contains(name));
    let small_first = names[0] == "a";
    sort::by_key(&mut groups, |&(name, _)| {
        let is_later_case = small_first && name.starts_with(|c: char| c.is_ascii_uppercase());
        (name.len(), is_later_case, name)
    });
    groups
}
