//! The Hampel filter, which replaces a reading that is too far from the window's median.

use num_traits::AsPrimitive;
use num_traits::float::FloatCore;

use super::slots::{Writer, is_row};
use crate::distributions::Ranked;
use crate::distributions::deviation::Deviations;
use crate::elements::target::IS_SMALL_CHIP;
use crate::elements::wide::wide_product;
use crate::elements::{Element, Error, Ratio, Result, Word};

/// 1.4826, the standard deviation of normal data in units of its median absolute deviation.
const NORMAL_SCALE: [u32; 2] = [7413, 5000];

/// What a Hampel filter makes of one reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Filtered<T> {
    /// The reading, or the median in its place.
    pub value: T,
    /// Whether the value differs from the reading.
    pub is_replaced: bool,
}

/// How far from the median a reading must be to count as a spike. It must pass both limits.
///
/// Most readings are within the limit that a floor under the median absolute deviation gives, and
/// so need no search for the deviation itself.
struct Limits<K> {
    /// The numerator and denominator of a multiple of the median absolute deviation.
    relative: [u32; 2],
    /// The bits of the least deviation.
    absolute: K,
}

impl<K: Word + Into<u64>> Limits<K> {
    #[inline(always)]
    fn new<T: Element<Key = K>>(threshold: Ratio, least_deviation: T) -> Result<Self> {
        let Ratio { numerator, denominator } = threshold;
        let is_ratio = denominator > 0 && numerator | denominator <= u16::MAX.into();
        let is_size = least_deviation.is_finite() && least_deviation.key() >= T::default().key();
        Error::InvalidParameter.unless(is_ratio && is_size)?;
        let relative = [numerator * NORMAL_SCALE[0], denominator * NORMAL_SCALE[1]];
        Ok(Self { relative, absolute: bytemuck::must_cast(least_deviation) })
    }

    /// The key to put out for `key`, which is among the `count` ascending ones of `at`.
    #[inline(always)]
    fn apply(&self, is_float: bool, key: K, count: usize, at: impl Fn(usize) -> K) -> K {
        match (is_float, size_of::<K>()) {
            _ if count == 0 => key,
            (false, _) => self.apply_to_integers(key, count, at),
            (true, 4) => self.apply_to_floats::<f32>(key, count, at),
            (true, _) => self.apply_to_floats::<f64>(key, count, at),
        }
    }

    /// Exact. The median may lie halfway between two integers, so `own` and the deviations are
    /// measured from the nearer of those, and half their `gap` is added later.
    #[inline(always)]
    fn apply_to_integers(&self, key: K, count: usize, at: impl Fn(usize) -> K) -> K {
        let (lower, upper) = (at((count - 1) / 2), at(count / 2));
        let below = |place| lower.saturating_sub(at(place));
        let deviations = Deviations::new(count, below, |place| at(place).saturating_sub(upper));
        let gap = upper.wrapping_sub(&lower);
        let own = lower.saturating_sub(key) | key.saturating_sub(upper);
        // Twice the median absolute deviation is at most the range, so it fits a key.
        let exceeds = |[near, far]: [K; 2]| {
            outweighs(own, gap, gap.wrapping_add(&near).wrapping_add(&far), self.relative)
        };
        let is_spike = own.wrapping_add(&(gap - (gap >> 1))) > self.absolute
            && exceeds([deviations.floor(); 2])
            && exceeds(deviations.middle());
        if is_spike { lower.wrapping_add(&(gap >> 1)) } else { key }
    }

    /// In the floats' own precision, which a microcontroller may have in hardware. Nothing has a
    /// defined deviation from an infinite median, so that replaces nothing.
    #[inline(always)]
    fn apply_to_floats<F: Element + FloatCore>(
        &self,
        key: K,
        count: usize,
        at: impl Fn(usize) -> K,
    ) -> K
    where
        u32: AsPrimitive<F>,
    {
        let real = |key: K| F::from_key(Word::truncate(key.into()));
        let median = mean_of([real(at((count - 1) / 2)), real(at(count / 2))]);
        if !Element::is_finite(median) {
            return key;
        }
        let below = |place| difference(median, real(at(place)));
        let deviations = Deviations::new(count, below, |place| difference(real(at(place)), median));
        let exceeds = |mad| is_beyond(real(key), median, mad, self.relative);
        let least: F = bytemuck::must_cast(F::Key::truncate(self.absolute.into()));
        let is_spike = (real(key) - median).abs().key() > least.key()
            && exceeds(F::from_key(deviations.floor()))
            && exceeds(mean_of(deviations.middle().map(F::from_key)));
        if is_spike { K::truncate(median.key().into()) } else { key }
    }

    /// Out of line, so that integers of one size share it.
    #[inline(never)]
    fn apply_to_row<const IS_FLOAT: bool>(&self, key: K, sorted: &[K]) -> K {
        self.apply(IS_FLOAT, key, sorted.len(), |place| {
            sorted.get(place).copied().unwrap_or_default()
        })
    }
}

/// Whether `2 × own + gap` is more than `twice_mad × times / over`.
#[inline(always)]
fn outweighs<K: Into<u64>>(own: K, gap: K, twice_mad: K, ratio: [u32; 2]) -> bool {
    let (own, gap, twice_mad) = (own.into(), gap.into(), twice_mad.into());
    let (times, over) = (u64::from(ratio[0]), u64::from(ratio[1]));
    if size_of::<K>() == 8 {
        let product = |size, factor| {
            let (high, low) = wide_product(size, factor);
            u128::from(high) << u64::BITS | u128::from(low)
        };
        return product(own, 2 * over) + product(gap, over) > product(twice_mad, times);
    }
    let twice = 2 * own + gap;
    if IS_SMALL_CHIP && (twice | twice_mad | times | over) >> u16::BITS == 0 {
        // The smallest cores call a routine for any longer product.
        return twice as u32 * over as u32 > twice_mad as u32 * times as u32;
    }
    twice * over > twice_mad * times
}

/// As a key, since a small core compares those much faster than floats.
#[inline(never)]
fn difference<F: Element + FloatCore>(a: F, b: F) -> F::Key {
    (a - b).key()
}

/// Whether `value` is further from `median` than `mad` multiplied by a ratio.
#[inline(never)]
fn is_beyond<F: Element + FloatCore>(
    mut value: F,
    mut median: F,
    mut mad: F,
    ratio: [u32; 2],
) -> bool
where
    u32: AsPrimitive<F>,
{
    if !Element::is_finite(mad) || !Element::is_finite(value) {
        return Element::is_finite(mad);
    }
    loop {
        let own = (value - median).abs() * ratio[1].as_();
        if Element::is_finite(own) {
            return own.key() > (mad * ratio[0].as_()).key();
        }
        // That overflowed, and a power of two changes no digit.
        let shrink = F::epsilon();
        (value, median, mad) = (value * shrink, median * shrink, mad * shrink);
    }
}

/// It overflows only if the mean does.
fn mean_of<F: Element + FloatCore>([a, b]: [F; 2]) -> F {
    let two = F::one() + F::one();
    match a + b {
        _ if a.key() == b.key() => a,
        sum if Element::is_finite(sum) => sum / two,
        _ => a / two + b / two,
    }
}

impl<T: Element> Writer<'_, T> {
    #[inline(always)]
    pub(crate) fn push_hampel(
        &mut self,
        value: T,
        threshold: Ratio,
        least_deviation: T,
    ) -> Result<Filtered<T>> {
        let limits = self.limits(threshold, least_deviation)?;
        Ok(self.step(value, &limits))
    }

    pub(crate) fn filter_hampel(
        &mut self,
        data: &mut [T],
        threshold: Ratio,
        least_deviation: T,
    ) -> Result<usize> {
        let (limits, mut replaced) = (self.limits(threshold, least_deviation)?, 0);
        for reading in data {
            let Filtered { value, is_replaced } = self.step(*reading, &limits);
            (*reading, replaced) = (value, replaced + usize::from(is_replaced));
        }
        Ok(replaced)
    }

    /// A small core refuses a wide window, so that it need not link the code for tiers.
    #[inline(always)]
    fn limits(&self, threshold: Ratio, least_deviation: T) -> Result<Limits<T::Key>> {
        Error::InvalidParameter.unless(!IS_SMALL_CHIP || is_row(self.keys.len()))?;
        Limits::new(threshold, least_deviation)
    }

    #[inline(always)]
    fn step(&mut self, value: T, limits: &Limits<T::Key>) -> Filtered<T> {
        let is_narrow = IS_SMALL_CHIP || is_row(self.keys.len());
        if IS_SMALL_CHIP {
            self.push_compactly(value);
        } else {
            self.push_any(value);
        }
        let (view, key) = (self.view(), value.key());
        let filtered = if value.is_nan() {
            key
        } else if !is_narrow {
            let at = |place| view.value_at(place as u64).unwrap_or_default().key();
            limits.apply(T::IS_FLOAT, key, view.count() as usize, at)
        } else if T::IS_FLOAT {
            limits.apply_to_row::<true>(key, view.row())
        } else {
            limits.apply_to_row::<false>(key, view.row())
        };
        let is_replaced = filtered != key;
        Filtered { value: if is_replaced { T::from_key(filtered) } else { value }, is_replaced }
    }
}
