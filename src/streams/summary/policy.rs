//! Where pushes put knots. Nothing here can break a bound: these rules decide only how narrow the
//! bounds are. docs/summary.md explains them, and tells how to score a change.

use super::allowance::{Taper, roundest};
use super::push::{LEAST_INTERVAL, is_checkpoint, is_near, is_outer};
use super::rough::Unit;
use super::table::{HOTTEST, Key, LOW_MASK, Table, TableMut};

/// A gap is long if it spans more than a neighbour doubled this many times.
const LONG: usize = 3;
/// Each checkpoint cools this many gaps, so a gap stays hot only at about so many times the mean rate.
const COOLED: usize = 8;

/// What a gap of this width is likely to cost. It counts for more, by half and a `bonus`, if it is hot,
/// and again if it is long, since a trend may then be about to enter it.
///
/// The gap lies between the middle two keys. The heat may be that of two gaps together.
#[inline(never)]
pub(super) fn strain<K: Key>(
    [before, start, end, after]: &[K; 4],
    width: u32,
    heat: u32,
    bonus: u32,
) -> u32 {
    let is_long = (*end - *start) >> LONG > (*start - *before).min(*after - *end);
    let mut strain = width;
    for _ in 0..heat.saturating_sub(HOTTEST - 1) + u32::from(is_long) {
        strain = strain.saturating_add(width / 2 + bonus);
    }
    strain
}

impl<K: Key> TableMut<'_, K> {
    /// Looks at the gap below `index`, which is about to take `amount` values at `key`. If it should be
    /// split first, `key` becomes the place for that.
    #[inline(never)]
    pub fn examine(&mut self, index: usize, key: &mut K, amount: u64) -> bool {
        let exact_width = self.read().width(index);
        // A push sees only a width's low bits, and a weight can leap over a checkpoint.
        let is_due = match amount == 1 && exact_width < LOW_MASK.into() {
            true => is_checkpoint(exact_width as u32 + 1, index, self.state),
            false => exact_width ^ (exact_width + amount) > exact_width >> 6,
        };
        if !is_due {
            return false;
        }
        if amount > 1 || (exact_width as u32).wrapping_add(1).is_multiple_of(LEAST_INTERVAL) {
            self.warm(index);
        }
        let (table, unit) = (self.read(), Unit::for_count(self.state.count));
        let (limit, heat) = (self.state.limit.units(unit), table.heat(index));
        let (low_gain, low_width) = table.rough(index - 1, unit);
        let (gain, old_width) = table.rough(index, unit);
        let amount = unit.floor(amount.min(self.state.count));
        let width = old_width + amount;

        // Both halves of a split are as wide as the whole, so only later values can gain by it. Another
        // is of use once the gap has had some values of its own, or if it is taking them fast.
        let doubt = old_width.saturating_sub(gain).max(low_width.saturating_sub(low_gain));
        let own = width.saturating_sub(doubt);
        let (is_untouched, has_grown) = (own <= 1, own >= width / 8);
        let is_tail = has_grown && table.is_too_wide_for_tail(index, width, limit, unit);
        if !is_tail && !is_untouched && heat < HOTTEST - 1 && width <= limit {
            return false;
        }
        let keys = table.keys_about(index);
        let is_strained =
            (has_grown || heat == HOTTEST) && strain(&keys, width, heat, limit / 2) > limit;
        let is_due = is_tail || is_strained;
        if !((is_due || is_untouched) && look_ahead(&keys, key)) {
            if !is_due {
                return false;
            }
            // A tail is far from even, so a value shows its middle better than the keys do. Ties come in
            // families, as a converter's codes do, and those at a knot cost nothing.
            let is_tied =
                gain > old_width + 1 || low_gain > low_width + 1 || amount > width / 8 + 1;
            if !is_tail && !is_tied {
                let quarter = ((keys[2] - keys[1]) >> 2).max(K::one());
                *key = roundest(keys[1] + quarter, keys[2] - quarter);
            }
        }
        self.set_heat(index, heat / 2);
        true
    }

    /// Warms the gap at the end where a new extreme has been put. If such extremes keep coming close
    /// together, the old one is dropped while its gap is narrow. Returns the new one's index.
    #[inline(never)]
    pub fn follow_trend(&mut self, index: usize, amount: u64) -> usize {
        let (table, gaps) = (self.read(), usize::from(self.state.gaps));
        if gaps < 4 {
            return index;
        }
        let (gap, old, inner) = if index == 0 { (1, 1, 3) } else { (gaps, gaps - 1, gaps - 3) };
        let distance = |a: usize, b: usize| table.key(a.max(b)) - table.key(a.min(b));
        let (heat, unit) = (table.heat(gap), Unit::for_count(self.state.count));
        let width = table.rough(old, unit).0 + table.rough(old + 1, unit).1;
        let is_trend = heat == HOTTEST
            && amount == 1
            && is_near(distance(index, old), distance(old, inner))
            && width < (self.state.limit.units(unit) / 4).clamp(LEAST_INTERVAL, LOW_MASK / 2);
        if is_trend && self.pass_on(old) {
            self.shift(old + 1, old, gaps - old);
            self.state.gaps -= 1;
            return index.min(gaps - 1);
        }
        self.set_heat(gap, heat + 1);
        self.set_heat(if index == 0 { 2 } else { old }, 0);
        index
    }

    /// Warms a gap and cools some, chosen by the count. The end gaps cool whenever the middle is busy.
    #[inline(never)]
    fn warm(&mut self, warmed: usize) {
        const GOLDEN_RATIO: u32 = 0x9E37_79B9;
        let (gaps, seed) = (usize::from(self.state.gaps), self.state.count as u32);
        self.set_heat(warmed, self.read().heat(warmed) + 1);
        if !is_outer(warmed, gaps) {
            self.cool(1, (gaps - 1).max(1));
        }
        let (period, chance) =
            (gaps / COOLED + 1, (seed ^ seed >> 16).wrapping_mul(GOLDEN_RATIO) >> 16);
        self.cool(((chance * period as u32) >> 16) as usize, period);
    }
}

/// If `key` is close to one end of its gap, which is far longer than the gap behind that end, a trend
/// may be entering it. The key then moves a little ahead.
#[inline(never)]
fn look_ahead<K: Key>(&[before, low, high, after]: &[K; 4], key: &mut K) -> bool {
    let is_rising = *key - low < high - *key;
    let stride = if is_rising { *key - before } else { after - *key };
    let is_front = stride < (high - low) >> LONG;
    if is_front {
        let nearest = if is_rising { *key + stride } else { *key - stride - stride };
        *key = roundest(nearest, nearest + stride);
    }
    is_front
}

impl<K: Key> Table<'_, K> {
    /// The keys at the ends of the gap below `index` and of its neighbours. A missing neighbour is as
    /// long as it can be.
    #[inline(never)]
    fn keys_about(&self, index: usize) -> [K; 4] {
        let before = if index > 1 { self.key(index - 2) } else { K::LOWEST };
        let after = if index < self.state.gaps.into() { self.key(index + 1) } else { K::HIGHEST };
        [before, self.key(index - 1), self.key(index), after]
    }

    /// Whether there is too little beyond the gap below `index` for it to be this wide.
    #[inline(always)]
    fn is_too_wide_for_tail(&self, index: usize, width: u32, limit: u32, unit: Unit) -> bool {
        let (gaps, focus) = (usize::from(self.state.gaps), self.state.focus());
        // A tail never takes more of the knots than this.
        if index.min(gaps - index) > gaps >> (3 - 2 * focus as u32) {
            return false;
        }
        let (mut index, outwards) =
            if index <= gaps / 2 { (index - 1, usize::MAX) } else { (index + 1, 1) };
        let (taper, mut beyond) = (Taper::for_knots(gaps, focus), 0);
        while (beyond >> taper.steepness).max(limit >> taper.depth) < width {
            if index > gaps {
                return true;
            }
            beyond += self.rough(index, unit).0;
            index = index.wrapping_add(outwards);
        }
        false
    }
}
