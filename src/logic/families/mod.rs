//! The techniques, a file for each family. Each has its patterns, and functions that find them.

pub(super) mod bounds;
pub(super) mod cages;
mod cases;
pub(super) mod chains;
pub(super) mod fish;
pub(super) mod locked;
pub(super) mod neighbours;
pub(super) mod regions;
pub(super) mod sharing;
pub(super) mod signs;
pub(super) mod singles;
pub(super) mod splits;
pub(super) mod subsets;
pub(super) mod trials;
pub(super) mod twins;
pub(super) mod wings;

/// Calls `visit` with each choice of `size` of the nine `masks` that has `size` bits between them.
///
/// A choice is a bit for each mask. Empty masks are never chosen.
fn for_each_cover(masks: &[u16; 9], size: u32, visit: &mut impl FnMut(u16)) {
    fn extend(masks: &[u16; 9], size: u32, chosen: u16, union: u16, visit: &mut impl FnMut(u16)) {
        if chosen.count_ones() == size {
            return visit(chosen);
        }
        for next in (16 - chosen.leading_zeros()) as usize..9 {
            if masks[next] != 0 && (union | masks[next]).count_ones() <= size {
                extend(masks, size, chosen | 1 << next, union | masks[next], visit);
            }
        }
    }
    extend(masks, size, 0, 0, visit);
}
