//! One form for all the classics that are the same puzzle in disguise.
//!
//! A classic has 3,359,232 arrangements, too many to try. So each row, column and digit gets a
//! *colour* that depends on how it meets the others, and not on where it is. Sorting the lines by
//! colour then picks an arrangement. Where lines tie, each in turn is singled out, and the least
//! result wins. Colours are hashes: a collision costs time, and never changes which classics agree.

use crate::Grid;

const ROW: usize = 0;
const COLUMN: usize = 1;
const DIGIT: usize = 2;

/// A given's row, column and digit, each from 0.
type Given = [usize; 3];
/// The colours of the rows, the columns and the digits.
type Colours = [[u64; 9]; 3];

/// The same digits for any two classics that differ only by transposing, by reordering bands, stacks
/// or the lines within them, and by relabelling. No house of `givens` may repeat a digit.
///
/// A box has `HIGH` rows and `WIDE` columns; unless those are equal, transposing is left out.
pub(super) fn canonical<const HIGH: usize, const WIDE: usize>(givens: &Grid) -> [u8; 81] {
    let digit = |index: usize| usize::from(givens.digits()[index]) - 1;
    let cells = givens.filled().iter();
    let upright: Vec<Given> =
        cells.map(|cell| [cell.row(), cell.column(), digit(cell.index())]).collect();
    let form = least_form::<HIGH, WIDE>(&upright, [[1; 9]; 3]);
    if HIGH != WIDE {
        return form;
    }
    let transposed: Vec<Given> =
        upright.iter().map(|&[row, column, digit]| [column, row, digit]).collect();
    form.min(least_form::<HIGH, WIDE>(&transposed, [[1; 9]; 3]))
}

fn least_form<const HIGH: usize, const WIDE: usize>(
    givens: &[Given],
    mut colours: Colours,
) -> [u8; 81] {
    let mut ties = usize::MAX;
    let (kind, colour) = loop {
        colours = refined::<HIGH, WIDE>(givens, &colours);
        let Some((count, first)) = tied_lines(givens, &colours) else {
            return arranged::<HIGH, WIDE>(givens, &colours);
        };
        if count >= ties {
            break first;
        }
        ties = count;
    };
    let forms = (0..9).filter(|&line| colours[kind][line] == colour).map(|line| {
        let mut singled_out = colours;
        singled_out[kind][line] = mix(colour ^ 1);
        least_form::<HIGH, WIDE>(givens, singled_out)
    });
    forms.min().expect("a tie has lines")
}

/// Colours that also tell what each line and digit meets: its givens, their boxes and its band.
fn refined<const HIGH: usize, const WIDE: usize>(givens: &[Given], colours: &Colours) -> Colours {
    let of_given = |&[row, column, digit]: &Given| {
        mix(colours[ROW][row]
            ^ colours[COLUMN][column].rotate_left(21)
            ^ colours[DIGIT][digit].rotate_left(42))
    };
    let box_of = |given: &Given| given[ROW] / HIGH * HIGH + given[COLUMN] / WIDE;
    let mut boxes = [0u64; 9];
    for given in givens {
        boxes[box_of(given)] = boxes[box_of(given)].wrapping_add(of_given(given));
    }
    let mut next = *colours;
    for given in givens {
        let colour = mix(of_given(given) ^ boxes[box_of(given)].rotate_left(32));
        for (colours, &member) in next.iter_mut().zip(given) {
            colours[member] = colours[member].wrapping_add(colour);
        }
    }
    for (lines, width) in next.iter_mut().zip([HIGH, WIDE]) {
        let lines = &mut lines[..HIGH * WIDE];
        let bands = band_colours(lines, width);
        lines.iter_mut().enumerate().for_each(|(i, line)| *line = mix(*line ^ bands[i / width]));
    }
    next
}

#[inline]
fn band_colours(lines: &[u64], width: usize) -> [u64; 4] {
    let mut bands = [0u64; 4];
    for (i, &line) in lines.iter().enumerate() {
        bands[i / width] = bands[i / width].wrapping_add(mix(line));
    }
    bands
}

/// How many pairs of lines with givens share a colour, and the least kind and colour of those.
fn tied_lines(givens: &[Given], colours: &Colours) -> Option<(usize, (usize, u64))> {
    let (mut count, mut first) = (0, (DIGIT, 0));
    for kind in [ROW, COLUMN] {
        let used = givens.iter().fold(0, |used, given| used | 1 << given[kind]);
        for line in (0..9).filter(|line| used >> line & 1 != 0) {
            let colour = colours[kind][line];
            let equals = colours[kind][..line].iter().filter(|&&other| other == colour).count();
            if equals > 0 {
                (count, first) = (count + equals, first.min((kind, colour)));
            }
        }
    }
    (count > 0).then_some((count, first))
}

/// The grid with its lines in order of colour, and its digits numbered as they first appear.
fn arranged<const HIGH: usize, const WIDE: usize>(givens: &[Given], colours: &Colours) -> [u8; 81] {
    let [rows, columns] = [(ROW, HIGH), (COLUMN, WIDE)]
        .map(|(kind, width)| places(&colours[kind][..HIGH * WIDE], width));
    let mut form = [0; 81];
    for &[row, column, digit] in givens {
        form[rows[row] * 9 + columns[column]] = digit as u8 + 1;
    }
    let (mut labels, mut used) = ([0; 10], 0);
    for digit in form.iter_mut().filter(|digit| **digit != 0) {
        let label = &mut labels[usize::from(*digit)];
        if *label == 0 {
            used += 1;
            *label = used;
        }
        *digit = *label;
    }
    form
}

/// Where each line goes when the bands, and the lines in each, are sorted by colour.
#[inline]
fn places(lines: &[u64], width: usize) -> [usize; 9] {
    let rank =
        |all: &[u64], i: usize| (0..all.len()).filter(|&j| (all[j], j) < (all[i], i)).count();
    let bands = &band_colours(lines, width)[..lines.len() / width];
    let mut places = [0; 9];
    for (band, members) in lines.chunks(width).enumerate() {
        (0..width)
            .for_each(|i| places[band * width + i] = width * rank(bands, band) + rank(members, i));
    }
    places
}

fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::RngExt;
    use rand::seq::{IteratorRandom, SliceRandom};
    use rand_pcg::Pcg64;

    use super::*;
    use crate::Cell;
    use crate::testing::{random_solution, rng};

    fn shuffled_lines(rng: &mut Pcg64) -> Vec<usize> {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        bands.shuffle(rng);
        bands.iter_mut().for_each(|band| band.shuffle(rng));
        bands.concat()
    }

    fn disguised(rng: &mut Pcg64, grid: &Grid) -> Grid {
        let (rows, columns) = (shuffled_lines(rng), shuffled_lines(rng));
        let (down, across) = if rng.random() { (9, 1) } else { (1, 9) };
        let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        labels[1..].shuffle(rng);
        let digit = |i: usize| grid.digits()[rows[i / 9] * down + columns[i % 9] * across];
        Grid::from_digits(std::array::from_fn(|i| labels[usize::from(digit(i))])).unwrap()
    }

    #[test]
    fn disguises_have_one_form_at_every_density() {
        let mut rng = rng(4);
        let regular = std::array::from_fn(|i| ((i / 9 * 3 + i / 27 + i % 9) % 9 + 1) as u8);
        for count in 0..=81 {
            for solution in [random_solution(&mut rng), Grid::from_digits(regular).unwrap()] {
                let givens =
                    solution.only(Cell::all().sample(&mut rng, count).into_iter().collect());
                let form = canonical::<3, 3>(&givens);
                assert_eq!(canonical::<3, 3>(&disguised(&mut rng, &givens)), form, "{givens}");
                assert_eq!(Grid::from_digits(form).unwrap().filled_count(), count);
            }
        }
    }

    #[test]
    fn two_givens_can_be_placed_in_seven_ways() {
        // In one line and box, one line, one box, one band, or none; the last two with equal digits too.
        let mut forms = HashSet::new();
        for other in Cell::all().skip(1) {
            for digit in 1 + u8::from(Cell::at(0).peers().contains(other))..=2 {
                let mut givens = Grid::EMPTY;
                givens.set(Cell::at(0), 1);
                givens.set(other, digit);
                forms.insert(canonical::<3, 3>(&givens));
            }
        }
        assert_eq!(forms.len(), 7);
    }
}
