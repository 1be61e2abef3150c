//! Choosing which of a stream of knots to keep, for a merge or a payload.
//!
//! A key that is a knot of one summary alone takes on a whole gap of the other as doubt. So of the
//! keys that would do about as well, the roundest in binary is kept. Independent summaries then agree
//! on their knots, and so does one summary each time that it is saved. A round key is also short.

use super::scale::{Taper, roundest};
use super::table::{Entry, Key, Table};

/// How wide gaps may be in a summary of this count, and how far a reader has come.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub count: u64,
    /// The width of a gap in the middle. Zero keeps every knot.
    pub limit: u64,
    pub taper: Taper,
    /// The sum of the gains so far.
    pub rank: u64,
    /// The width of the next gap.
    pub allowed: u64,
}

impl Pace {
    pub const fn new(count: u64, limit: u64, taper: Taper) -> Self {
        Self { count, limit, taper, rank: 0, allowed: 0 }
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    pub fn advance(&mut self, gain: u64) {
        self.rank += gain;
        if self.limit > 0 {
            self.allowed = self.taper.allowance(self.limit, self.rank, self.count - self.rank);
        }
    }
}

/// What a [`Thinner`] values. Each field is the width allowed, halved so many times.
#[derive(Clone, Copy)]
pub(super) struct Taste {
    /// The doubt that a rounder key is worth.
    pub price: u8,
    /// The gain that a gap should have.
    pub enough: u8,
}

/// Picks knots in one pass and constant memory. The first and the last are among them.
#[derive(Clone)]
pub(super) struct Thinner<K> {
    pub pace: Pace,
    /// The best place so far to end the gap, if its gain is not zero.
    pub best: Entry<K>,
    /// The bits in which the keys that `best` could have differ.
    roundness: K,
    /// The last knot shown. Both it and `best` count from the last one kept.
    pub previous: Entry<K>,
    is_previous_kept: bool,
    taste: Taste,
    price: u64,
    enough: u64,
    /// No knot with less gain is kept.
    pub least: u64,
}

impl<K: Key> Thinner<K> {
    #[inline(always)]
    pub fn new(pace: Pace, taste: Taste) -> Self {
        let (best, previous, roundness) = (Entry::default(), Entry::default(), K::zero());
        let (price, enough, least) = (0, 0, 1);
        Self {
            pace,
            best,
            roundness,
            previous,
            is_previous_kept: true,
            taste,
            price,
            enough,
            least,
        }
    }

    /// Shows it the next knot. If `best` must be kept first, it says so; then call [`keep`](Self::keep)
    /// and show the same again.
    #[cfg_attr(midq_small_chip, inline(never))]
    pub fn must_keep(&mut self, next: &Entry<K>) -> bool {
        let width = self.previous.gain + next.width;
        let is_full = width > self.pace.allowed || self.pace.allowed == 0;
        if !self.is_previous_kept && self.previous.gain >= self.least {
            // A key up to the next knot would do too, if that adds little doubt.
            let can_move = !is_full && width - self.previous.width <= self.price;
            let last_key = if can_move { next.key - K::one() } else { self.previous.key };
            self.consider(last_key, if can_move { width } else { self.previous.width });
        }
        // Where doubt alone makes a tail's gaps too wide, more knots would not narrow them.
        let gain = self.previous.gain + next.gain;
        if is_full && self.best.gain > 0 && (width > self.pace.limit || gain >= width / 4) {
            return true;
        }
        (self.previous.key, self.previous.gain, self.previous.width) = (next.key, gain, width);
        self.is_previous_kept = false;
        false
    }

    /// Weighs ending the gap at the last knot shown, or at a key up to `last_key` with this width.
    #[inline(always)]
    fn consider(&mut self, last_key: K, width: u64) {
        let Self { best, previous, price, enough, .. } = self;
        let roundness = previous.key.wrapping_sub(&K::one()) ^ last_key;
        // Filling the gap comes first, and then doubt unless it buys a rounder key.
        let (own, rival) = (width + best.gain, best.width + previous.gain);
        if best.gain == 0
            || best.gain < *enough && previous.gain >= *enough
            || if roundness > self.roundness { own <= rival + *price } else { own + *price < rival }
        {
            let key =
                if last_key > previous.key { roundest(previous.key, last_key) } else { last_key };
            let width = if key > previous.key { width } else { previous.width };
            (best.key, best.gain, best.width, self.roundness) =
                (key, previous.gain, width, roundness);
        }
    }

    /// Whether `best` must be kept on the way to keeping the last knot shown. It is that knot, unless an
    /// earlier one is in less doubt and more are to come.
    #[inline(always)]
    pub fn must_keep_last(&mut self) -> bool {
        let is_needed = !self.is_previous_kept && self.previous.gain > 0;
        let Self { best, previous, pace, .. } = self;
        let is_surer = best.gain > 0 && best.width + previous.gain < previous.width + best.gain;
        if is_needed && (!is_surer || pace.rank + previous.gain == pace.count) {
            *best = *previous;
        }
        is_needed
    }

    /// Shows it a table's knots from `index` on, until `best` must be kept.
    #[inline(always)]
    pub fn choose_from(&mut self, table: &Table<K>, index: &mut usize) {
        while *index < table.state.len() {
            if self.must_keep(&table.entry(*index)) {
                return;
            }
            *index += 1;
        }
        self.must_keep_last();
    }

    /// Starts the next gap at `best`, which is written with this gain: its own, or less. That gap's gain
    /// must be a quarter of its width, or the `grain` if that is less.
    #[cfg_attr(midq_small_chip, inline(never))]
    pub fn keep(&mut self, gain: u64, grain: u64) {
        self.is_previous_kept = self.best.key >= self.previous.key;
        self.previous.gain -= gain;
        self.previous.width = self.previous.width.saturating_sub(gain);
        self.best.gain = 0;
        let before = self.pace.allowed;
        self.pace.advance(gain);
        let allowed = self.pace.allowed;
        if allowed != before {
            (self.price, self.enough) = (allowed >> self.taste.price, allowed >> self.taste.enough);
        }
        self.least = grain.min(allowed / 4).max(1);
    }
}
