//! The columns and keys that state a size, a rule, jigsaw regions or further houses.

use super::cages::places;
use super::member::Member;
use crate::format::Invalid;
use crate::format::record::parsed::Parsed;
use crate::format::record::role::Role;
use crate::format::record::words;
use crate::format::syntax::json::Json;
use crate::format::syntax::numbering::{Custom, Known, Listed, settle};
use crate::format::syntax::values::map_names;
use crate::support::names::plain_name;
use crate::{CellSet, Variant};

/// Takes `member` if it plainly states the size or a rule, and tells whether it does.
pub(super) fn take_rule(member: &Member, parsed: &mut Parsed) -> Result<bool, Invalid> {
    let (value, rules) = (member.value, &mut parsed.rules);
    match member.role {
        Role::Size => {
            let text = value.to_plain().replace(".0", "");
            let mut numbers = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
            let side = numbers.next().filter(|&side| numbers.all(|other| other == side));
            // Any other number is a box's side, or a count of cells or of puzzles.
            let Some(side @ (4..=10 | 12 | 16 | 25)) = side else { return Ok(false) };
            rules.show_side(side)?;
        }
        Role::Rule | Role::MaybeRule | Role::Variant | Role::RulesText
            if value.truth() == Some(true) || value.number() == Some(1) =>
        {
            let Some(rule) = words::switched_on_by(member.key()) else { return Ok(false) };
            rules.add(rule)?;
        }
        // Under `rules`, a string is prose, but a list may be of names.
        Role::RulesText if !matches!(value, Json::List(_)) => return Ok(false),
        Role::Kind | Role::Variant | Role::RulesText => {
            let Some(stated) = rules_in_kind(&value.to_lines()) else { return Ok(false) };
            stated.iter().try_for_each(|rule| rules.add(rule))?;
        }
        Role::Extra if value.number().is_some_and(|count| is_tall(member.key(), count)) => {
            rules.has_tall_boxes = true;
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// The rules in a description such as `6x6 Killer-X`, if it has some and no word of it is in doubt.
fn rules_in_kind(text: &str) -> Option<Vec<String>> {
    if text.contains([':', '<', '>', '=']) {
        let rules = text.parse::<Variant>().ok()?.to_string();
        return Some(rules.split_terminator(';').map(str::to_owned).collect());
    }
    let rule = |word: String| match words::switched_on_by(&word) {
        None => Variant::size_in(&word).map(|_| word),
        rule => rule.map(str::to_owned),
    };
    let rules: Option<Vec<_>> = words::beyond_usual(text).into_iter().map(rule).collect();
    rules.filter(|rules| !rules.is_empty())
}

/// Whether a key such as `boxWidth` with this `count` makes boxes higher than they are wide.
fn is_tall(key: &str, count: u32) -> bool {
    let name = if key.starts_with(['b', 'B']) { plain_name(key) } else { String::new() };
    match name.strip_prefix("box").or(name.strip_prefix("block")).unwrap_or_default() {
        "width" | "w" | "cols" | "columns" => count == 2,
        "height" | "h" | "rows" => count > 2,
        _ => false,
    }
}

/// Takes `member` if it lays out regions or houses, and tells whether it does.
pub(super) fn take_houses(member: &Member, parsed: &mut Parsed) -> Result<bool, Invalid> {
    let is_jigsaw = member.role == Role::Rule && plain_name(member.key()) == "jigsaw";
    if !matches!(member.role, Role::Regions | Role::Houses) && !is_jigsaw {
        return Ok(false);
    }
    let held = member.value.held();
    let value = held.as_ref().unwrap_or(member.value);
    if member.role == Role::Houses {
        // A few houses do not show how cells are numbered, so they must go by the cages.
        let Some(houses) = listed(value, parsed.known().side.unwrap_or(9), parsed) else {
            return Ok(false);
        };
        return houses
            .into_iter()
            .try_for_each(|cells| parsed.rules.add_house(cells))
            .map(|()| true);
    }
    let side = value.items().len();
    let covers = |regions: &Vec<CellSet>| {
        regions.iter().fold(CellSet::NONE, |all, &cells| all | cells).len() == side * side
    };
    let (regions, side) = match (listed(value, side, parsed).filter(covers), map_names(value)) {
        (Some(regions), _) => (regions, side),
        (None, Some((names, side))) => (Variant::regions_of(side, names), side),
        (None, None) => return Ok(false),
    };
    parsed.rules.add_regions(side, &regions).map(|()| true)
}

/// The cells in each list of `value`, on a grid with `side` cells a side.
fn listed(value: &Json<'_>, side: usize, parsed: &Parsed) -> Option<Vec<CellSet>> {
    let cells = |list: &Json| {
        let list = if list.members().len() == 1 { list.get(&["cells"]) } else { list };
        Some(Listed { sum: None, places: places(list).ok().filter(|places| !places.is_empty())? })
    };
    let lists = value.items().iter().take(82).map(cells).collect::<Option<Vec<_>>>()?;
    let known = Known { side: Some(side), ..parsed.known() };
    let is_usable = (4..=9).contains(&side) && !lists.is_empty();
    let cages = settle(&[lists], Custom::FromZero, is_usable.then_some(known)?).ok()?.0;
    Some(cages.iter().map(|cage| cage.cells).collect())
}
