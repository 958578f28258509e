//! Percentiles in constant memory.
//!
//! The `hdrhistogram` crate has the same buckets, but rounds the total and the maximum, which a
//! summary gives exactly. It would replace only some thirty lines, at the cost of more crates
//! to build.

/// Each doubling of the value is split into `1 << PRECISION` buckets.
const PRECISION: u32 = 8;

/// Counts of whole numbers: exact below 512, and within 0.2% above.
#[derive(Clone, Debug, Default)]
pub(super) struct Histogram {
    buckets: Vec<u64>,
    count: u64,
    total: u128,
    most: u64,
}

impl Histogram {
    #[inline]
    pub(super) fn add(&mut self, value: u64) {
        let shift = (value | 1).ilog2().saturating_sub(PRECISION);
        let bucket = ((u64::from(shift) << PRECISION) + (value >> shift)) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, 0);
        }
        self.buckets[bucket] += 1;
        self.count += 1;
        self.total += u128::from(value);
        self.most = self.most.max(value);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.buckets.resize(self.buckets.len().max(other.buckets.len()), 0);
        for (count, more) in self.buckets.iter_mut().zip(&other.buckets) {
            *count += more;
        }
        self.count += other.count;
        self.total += other.total;
        self.most = self.most.max(other.most);
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn total(&self) -> f64 {
        self.total as f64
    }

    /// The least value that `percent` in a hundred are at or below.
    pub(super) fn percentile(&self, percent: f64) -> Option<u64> {
        let rank = (percent * self.count as f64 / 100.0).ceil() as u64;
        let mut seen = 0;
        let reached = self.values().find(|&(_, count)| {
            seen += count;
            seen >= rank.min(self.count)
        });
        reached.map(|(value, _)| if rank >= self.count { self.most } else { value })
    }

    /// The middle of each bucket in use, and its count, in rising order.
    pub(super) fn values(&self) -> impl Iterator<Item = (u64, u64)> {
        (0u64..).zip(&self.buckets).filter(|&(_, &count)| count > 0).map(|(bucket, &count)| {
            let shift = (bucket >> PRECISION).saturating_sub(1);
            let least = (bucket - (shift << PRECISION)) << shift;
            ((least + (1 << shift) / 2).min(self.most), count)
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn percentiles_match_those_of_the_sorted_values() {
        let mut rng = crate::testing::rng(3);
        let mut values: Vec<u64> =
            (0..1000).map(|_| rng.random::<u64>() >> rng.random_range(0..64)).collect();
        let mut halves = [Histogram::default(), Histogram::default()];
        for (i, &value) in values.iter().enumerate() {
            halves[i % 2].add(value);
        }
        let [mut all, other] = halves;
        assert_eq!(Histogram::default().percentile(50.0), None);
        all.merge(&other);
        values.sort_unstable();
        for percent in 1..100 {
            let exact = values[percent * 10 - 1];
            assert!(all.percentile(percent as f64).unwrap().abs_diff(exact) <= exact / 512);
        }
        assert_eq!(all.percentile(100.0), Some(values[999]));
    }
}
