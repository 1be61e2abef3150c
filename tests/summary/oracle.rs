//! The truth, from a sorted copy, and the check of every promise against it.

use midq::summary::{Focus, Share, Slot, SummaryIn};
use midq::{Certified, Discrete, Distribution, Element, Error, Ratio};

pub type Owned<T> = SummaryIn<T, Vec<Slot<<T as Element>::Key>>>;

pub fn empty<T: Element>(capacity: usize, focus: Focus) -> Owned<T> {
    Owned::with_storage(vec![Slot::EMPTY; capacity], focus).unwrap()
}

pub fn summarise<T: Element>(values: &[T], capacity: usize, focus: Focus) -> Owned<T> {
    let mut summary = empty(capacity, focus);
    summary.extend(values).unwrap();
    summary
}

pub fn summarise_counts<T: Element>(pairs: &[(T, u64)], capacity: usize, focus: Focus) -> Owned<T> {
    let mut summary = empty(capacity, focus);
    pairs.iter().for_each(|&(value, count)| summary.push_count(value, count).unwrap());
    summary
}

pub fn encode<T: Element>(summary: &Owned<T>, budget: usize) -> Vec<u8> {
    let mut bytes = vec![0xA5; budget];
    let written = summary.encode(&mut bytes).unwrap();
    bytes.truncate(written);
    bytes
}

/// Everything that a summary knows.
pub fn saved<T: Element>(summary: &Owned<T>) -> Vec<u8> {
    encode(summary, summary.encoded_len())
}

pub fn decode<T: Element>(bytes: &[u8], capacity: usize) -> Owned<T> {
    let mut summary = empty(capacity, Focus::Even);
    summary.decode(bytes).unwrap();
    summary
}

pub fn merge_all<T: Element>(parts: impl IntoIterator<Item = Owned<T>>) -> Owned<T> {
    let merge = |mut total: Owned<T>, part| total.merge(&part).map(|()| total).unwrap();
    parts.into_iter().reduce(merge).unwrap()
}

pub fn merge_as_tree<T: Element>(mut parts: Vec<Owned<T>>) -> Owned<T> {
    while parts.len() > 1 {
        parts = parts.chunks(2).map(|pair| merge_all(pair.to_vec())).collect();
    }
    parts.pop().unwrap()
}

/// Sorted values, each with the total weight up to and including it.
pub struct Truth<T>(Vec<(T, u64)>);

impl<T: Element> Truth<T> {
    pub fn of(values: &[T]) -> Self {
        Self::weighted(values.iter().map(|&value| (value, 1)).collect())
    }

    pub fn weighted(mut pairs: Vec<(T, u64)>) -> Self {
        pairs.sort_unstable_by(|a, b| a.0.partial_cmp(&b.0).unwrap());
        let mut total = 0;
        for (_, weight) in &mut pairs {
            total += *weight;
            *weight = total;
        }
        Self(pairs)
    }

    fn count_while(&self, holds: impl Fn(T) -> bool) -> u64 {
        self.0[..self.0.partition_point(|pair| holds(pair.0))].last().map_or(0, |pair| pair.1)
    }

    pub fn count(&self) -> u64 {
        self.count_while(|_| true)
    }

    pub fn below(&self, value: T) -> u64 {
        self.count_while(|each| each < value)
    }

    pub fn through(&self, value: T) -> u64 {
        self.count_while(|each| each <= value)
    }

    pub fn distinct(&self) -> usize {
        self.0.chunk_by(|a, b| a.0 == b.0).count()
    }

    pub fn quantile(&self, per_mille: u32) -> T {
        let rank = (u128::from(self.count()) * u128::from(per_mille)).div_ceil(1000);
        self.0[self.0.partition_point(|pair| u128::from(pair.1) < rank)].0
    }

    /// The rank error of `value`, in thousandths of one observation.
    fn scaled_error(&self, value: T, per_mille: u32) -> u128 {
        let rank = u128::from(self.count()) * u128::from(per_mille);
        let scaled = |count: u64| 1000 * u128::from(count);
        let too_high = scaled(self.below(value)).saturating_sub(rank);
        too_high.max(rank.saturating_sub(scaled(self.through(value))))
    }

    pub fn rank_error(&self, value: T, per_mille: u32) -> f64 {
        self.scaled_error(value, per_mille) as f64 / 1000.0 / self.count() as f64
    }

    /// Asserts every promise that a summary of these values makes.
    pub fn check(&self, summary: &Owned<T>) {
        assert_eq!([summary.count(), summary.observations()], [self.count(); 2]);
        let (Some(&(min, _)), Some(&(max, _))) = (self.0.first(), self.0.last()) else {
            assert_eq!(summary.quantile(0.5), Err(Error::Empty));
            return;
        };
        assert_eq!((summary.min(), summary.max()), (Ok(min), Ok(max)));
        self.check_knots(summary);
        self.check_quantiles(summary);
        self.check_mean(summary);
        let spread = self.0.iter().step_by(self.0.len() / 16 + 1).map(|pair| pair.0);
        let probes: Vec<T> = spread.chain([T::LOWEST, max, T::HIGHEST]).collect();
        assert!(summary.cdfs(probes.clone()).eq(probes.iter().map(|&at| summary.cdf_bounds(at))));
        for (&a, &b) in probes.iter().zip(probes.iter().cycle().skip(3)) {
            self.check_shares(summary, a, b);
        }
    }

    fn check_knots(&self, summary: &Owned<T>) {
        let outline = summary.outline(summary.capacity()).unwrap();
        assert_eq!(outline.observations(), self.count());
        assert!(outline.knots().count() <= summary.capacity());
        assert_eq!(outline.counts().map(|(_, count)| count).sum::<u64>(), self.count());
        let knots: Vec<_> = summary.knots().collect();
        for knot in knots.iter().cloned().chain(outline.knots()) {
            assert!(knot.below.contains(&self.below(knot.value)), "{knot:?}");
            assert!(knot.through.contains(&self.through(knot.value)), "{knot:?}");
        }
        for pair in knots.windows(2) {
            assert!(pair[0].value < pair[1].value, "{pair:?}");
            assert!(pair[0].below.end() <= pair[1].below.end(), "{pair:?}");
            assert!(pair[0].through.start() <= pair[1].through.start(), "{pair:?}");
        }
        assert!(summary.atoms().all(|atom| atom.weight > 0.0));
        assert_eq!(summary.counts().map(|(_, count)| count).sum::<u64>(), self.count());
    }

    /// The mean, and how far rounding may have taken it from the true one.
    pub fn mean(&self) -> (f64, f64) {
        let (mut mean, mut size, mut passed, count) = (0.0, 0.0, 0, self.count() as f64);
        for &(value, through) in &self.0 {
            let term = value.to_f64() * ((through - passed) as f64 / count);
            (mean, size, passed) = (mean + term, size + term.abs(), through);
        }
        (mean, (size * f64::EPSILON + f64::from_bits(1)) * (self.0.len() + 4) as f64)
    }

    fn check_mean(&self, summary: &Owned<T>) {
        if self.0.iter().any(|pair| !pair.0.is_finite()) {
            return assert_eq!(summary.mean_bounds(), Err(Error::Infinite));
        }
        let (mean, (truth, rounding)) = (summary.mean_bounds().unwrap(), self.mean());
        assert!(mean.lower <= mean.value && mean.value <= mean.upper, "{mean:?}");
        if truth.is_finite() {
            assert!(
                mean.lower <= truth + rounding && truth - rounding <= mean.upper,
                "{truth}: {mean:?}"
            );
            assert!(!summary.is_exact() || (mean.value - truth).abs() <= 2.0 * rounding);
        }
    }

    fn check_quantiles(&self, summary: &Owned<T>) {
        let mut previous = T::LOWEST;
        let levels = [0, 1].into_iter().chain((10..1000).step_by(20)).chain([999, 1000]);
        let shuffled = [990, 10, 500, 500, 490, 1000, 0].map(|level| Ratio::new(level, 1000));
        assert!(summary.quantiles(shuffled).eq(shuffled.map(|level| summary.quantile(level))));
        let together = summary.quantiles(levels.clone().map(|level| Ratio::new(level, 1000)));
        for (per_mille, found) in levels.zip(together) {
            let estimate = summary.quantile(Ratio::new(per_mille, 1000)).unwrap();
            assert_eq!(found, Ok(estimate));
            let (value, truth) = (estimate.value, self.quantile(per_mille));
            assert!(estimate.lower <= truth && truth <= estimate.upper, "{truth:?}: {estimate:?}");
            assert!(estimate.lower <= value && value <= estimate.upper, "{estimate:?}");
            assert!(self.scaled_error(value, per_mille) <= 1000 * u128::from(estimate.ranks_off));
            assert!(self.rank_error(value, per_mille) <= estimate.rank_error());
            assert!(previous <= value, "quantiles out of order at {per_mille}");
            previous = value;
            if summary.is_exact() {
                assert_eq!((estimate.lower, estimate.upper, estimate.ranks_off), (truth, truth, 0));
            }
        }
    }

    fn check_shares(&self, summary: &Owned<T>, a: T, b: T) {
        let contains = |share: Share, truth: u64| {
            assert!(share.least <= truth && truth <= share.most, "{truth}: {share:?}");
            assert!(share.least == share.most || !summary.is_exact());
        };
        contains(summary.cdf_bounds(a).unwrap(), self.through(a));
        contains(summary.share_below(a).unwrap(), self.below(a));
        contains(summary.share_above(a).unwrap(), self.count() - self.through(a));
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        let between = self.below(high).saturating_sub(self.through(low));
        contains(summary.loss_bounds(a, b).unwrap(), between);
        let cdf = self.through(a) as f64 / self.count() as f64;
        assert!((summary.cdf(a).unwrap() - cdf).abs() <= summary.cdf_error().unwrap());
    }
}
