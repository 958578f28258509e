//! Words as sets of small numbers.

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let place = (word != 0).then_some(word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(place)
        },
    )
}
