//! Home-made jigsaw regions and extra houses: a map, or a list of cells for each.

use super::cages::places;
use crate::format::Invalid;
use crate::format::ledger::Ledger;
use crate::format::role::Role;
use crate::format::syntax::json::Json;
use crate::format::syntax::numbering::{Custom, Known, Listed, settle};
use crate::format::syntax::values::any_map_names;
use crate::names::plain_name;
use crate::{CellSet, Variant};

const REGION_NAMES: [&str; 5] = ["regions", "boxes", "jigsaw", "jigsawregions", "regionmap"];
const HOUSE_NAMES: [&str; 3] = ["extraregions", "extraregion", "extrahouses"];

/// Takes the member `name` if it lays out regions or houses, and tells whether it does.
pub(super) fn take(
    name: &str,
    role: Role,
    value: &Json<'_>,
    ledger: &mut Ledger,
) -> Result<bool, Invalid> {
    let (options, key) = (ledger.options, plain_name(name));
    if !options.variants || !role.is_extra() || role == Role::Ignored || value.is_off() {
        return Ok(false);
    } else if REGION_NAMES.contains(&key.as_str()) {
        let side = value.items().len();
        let listed = listed(value, side, ledger).filter(|regions| {
            regions.iter().fold(CellSet::NONE, |all, &cells| all | cells).len() == side * side
        });
        let mapped = || {
            let (names, side) = any_map_names(value)?;
            Some((Variant::regions_of(side, names), side))
        };
        let Some((regions, side)) = listed.map(|regions| (regions, side)).or_else(mapped) else {
            return Ok(false);
        };
        ledger.houses.add_regions(side, &regions, options)?;
    } else if HOUSE_NAMES.contains(&key.as_str()) {
        // A few houses do not show how cells are numbered, so they must go by the cages.
        let Some(houses) = listed(value, ledger.known().side.unwrap_or(9), ledger) else {
            return Ok(false);
        };
        houses.into_iter().try_for_each(|cells| ledger.houses.add_house(cells, options))?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// The cells in each list of `value`, on a grid with `side` cells a side.
fn listed(value: &Json<'_>, side: usize, ledger: &Ledger) -> Option<Vec<CellSet>> {
    let cells = |list: &Json| {
        let list = if list.members().len() == 1 { list.get(&["cells"]) } else { list };
        Some(Listed { sum: None, places: places(list).ok().filter(|places| !places.is_empty())? })
    };
    let lists = value.items().iter().map(cells).collect::<Option<Vec<_>>>()?;
    let known = Known { side: Some(side), ..ledger.known() };
    let is_usable = (4..=9).contains(&side) && !lists.is_empty();
    let cages = settle(&[lists], Custom::FromZero, is_usable.then_some(known)?).ok()?.0;
    Some(cages.iter().map(|cage| cage.cells).collect())
}
