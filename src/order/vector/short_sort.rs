//! Sorts data that is short enough for a network.
#![allow(unsafe_code, clippy::needless_range_loop)]

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use fearless_simd::{Select, SimdBase};

use super::kernel::Vectors;
use super::keys::Flips;
use super::lanes::{Level, xor};
use super::merge::{MAX_ROWS, RUN, merge};
use super::network::Matrix;
use super::room::{Room, assume_written};
use super::tags;
use crate::elements::Word;

/// Up to this length, comparing every pair is cheaper than padding the data to fill vectors.
pub(super) const MAX_EXCHANGED: usize = 8;

/// Insertion sort of up to `MAX_EXCHANGED` words in registers, with no branch on their values.
#[inline(always)]
pub(super) fn exchange_sort<W: Word>(words: &mut [W], flips: Flips<W>) {
    let mut keys = [W::zero(); MAX_EXCHANGED];
    macro_rules! insert {
        ($($next:literal)*) => {$(
            let mut carried = flips.apply(words[$next]);
            for key in &mut keys[..$next] {
                (*key, carried) = (carried.min(*key), carried.max(*key));
            }
            keys[$next] = carried;
            if words.len() == $next + 1 {
                for index in 0..=$next {
                    words[index] = flips.apply(keys[index]);
                }
                return;
            }
        )*};
    }
    if !words.is_empty() {
        insert!(0 1 2 3 4 5 6 7);
    }
}

#[inline(never)]
fn sort_few<W: Word>(words: &mut [W], flips: Flips<W>) {
    exchange_sort(words, flips);
}

/// Holds the words that one network sorts.
pub(super) type RunRoom = Room<{ 64 * RUN + 8 * MAX_EXCHANGED }>;

/// Where a network's result goes.
enum Output<'a, Row> {
    /// Back to the words.
    InPlace,
    /// To other room, as words.
    Aside(&'a mut RunRoom),
    /// To a run of keys that will be merged. It is made of the rows from this one on.
    Run(usize, &'a mut [MaybeUninit<Row>]),
}

impl<S: Level, W: Word, V: SimdBase<S, Element = W>> Vectors<S, V, W> {
    /// Sorts up to `MAX_SHORT` words.
    #[inline(always)]
    pub(super) fn sort_short(self, words: &mut [W]) {
        self.sorted(words, None);
    }

    /// The words in order, in their own place or else in `room`. Reading them there need not wait for
    /// stores that straddle cache lines.
    #[inline(never)]
    pub(super) fn sorted<'a>(self, words: &'a mut [W], room: Option<&'a mut RunRoom>) -> &'a [W] {
        if words.len() <= MAX_EXCHANGED {
            sort_few(words, self.flips);
            return words;
        }
        macro_rules! network {
            ($row:ty, $rows:expr) => {
                self.sort_rows::<$row, $rows>(words, room.map_or(Output::InPlace, Output::Aside))
            };
        }
        // A few words too many for a network are inserted, rather than doubling its size.
        let len = words.len() - (words.len() / 5).min(MAX_EXCHANGED);
        // A network across many lanes would be slow for so few, even if they filled one vector.
        let has_blocks = const { V::LEN > MAX_EXCHANGED };
        if has_blocks && len <= 2 * V::Block::LEN {
            network!(V::Block, 2)
        } else if has_blocks && len <= 4 * V::Block::LEN {
            network!(V::Block, 4)
        } else if len <= 2 * V::LEN {
            network!(V, 2)
        } else if len <= 4 * V::LEN {
            network!(V, 4)
        } else if len <= 8 * V::LEN {
            network!(V, 8)
        } else if Self::IS_TAGGED {
            tags::sort(self.simd, bytemuck::cast_slice_mut(words), self.flips.cast());
            words
        } else if len <= RUN * V::LEN {
            network!(V, RUN)
        } else {
            self.sort_runs(words);
            words
        }
    }

    /// Sorts some rows in registers. Unless they are a run, returns all the words in order.
    #[inline(always)]
    fn sort_rows<'a, Row: SimdBase<S, Element = W>, const ROWS: usize>(
        self,
        words: &'a mut [W],
        output: Output<'a, Row>,
    ) -> &'a [W] {
        let fitting = ROWS * Row::LEN;
        if !matches!(output, Output::Run(..)) && words.len() > fitting + 1 {
            sort_few(&mut words[fitting..], self.flips);
        }
        self.simd.vectorize(
            #[inline(always)]
            move || {
                let first_row = if let Output::Run(row, _) = output { row } else { 0 };
                let (len, rows) = (words.len(), Rows::<S, Row>::new(self.simd, words, self.flips));
                let is_whole = first_row * Row::LEN + fitting <= len;
                let mut matrix: Matrix<S, Row, ROWS> =
                    if is_whole { rows.whole(first_row) } else { rows.padded(first_row) };
                matrix.sort();
                let mut output = output;
                // From the greatest down, each extra word pushes out the one that belongs there.
                for place in (fitting..if let Output::Run(..) = output { 0 } else { len }).rev() {
                    let word = self.flips.apply(matrix.insert(self.flips.apply(words[place])));
                    match &mut output {
                        Output::Aside(room) => room.slots()[place] = MaybeUninit::new(word),
                        _ => words[place] = word,
                    }
                }
                matrix.transpose();
                match output {
                    Output::Run(_, slots) => _ = matrix.write(slots),
                    Output::Aside(room) => {
                        for row in &mut matrix.rows {
                            *row = self.flips.apply_to_lanes(self.simd, *row);
                        }
                        matrix.write(room.slots());
                        // SAFETY: the rows and the extra words have just been written.
                        return &*unsafe { assume_written(&mut room.slots()[..len]) };
                    }
                    // Were the matrix itself read at a variable place, it would leave the registers.
                    Output::InPlace => {
                        self.store(
                            matrix.write(RunRoom::new().slots()),
                            &mut words[..fitting.min(len)],
                        );
                    }
                }
                &*words
            },
        )
    }

    #[inline(never)]
    fn sort_runs(self, words: &mut [W]) {
        let (used, mut room) = (words.len().div_ceil(V::LEN), Room::<{ 64 * MAX_ROWS }>::new());
        let slots = &mut room.slots::<V>()[..used.next_power_of_two()];
        let mut sorted = 0;
        while sorted < used {
            let height = (used - sorted).next_power_of_two().clamp(4, RUN);
            let run = Output::Run(sorted, &mut slots[sorted..]);
            match height {
                4 => self.sort_rows::<V, 4>(words, run),
                8 => self.sort_rows::<V, 8>(words, run),
                _ => self.sort_rows::<V, RUN>(words, run),
            };
            sorted += height;
        }
        self.simd.vectorize(
            #[inline(always)]
            move || {
                slots[sorted..].fill(MaybeUninit::new(V::splat(self.simd, W::max_value())));
                // SAFETY: the runs and the padding are all the slots.
                let rows = unsafe { assume_written(slots) };
                merge(self.simd, rows, used);
                self.store(&rows[..used], words);
            },
        );
    }

    /// Replaces at least a row of words by those of the first keys in `rows`.
    #[inline(always)]
    fn store<Row: SimdBase<S, Element = W>>(self, rows: &[Row], words: &mut [W]) {
        const { assert!(size_of::<Row>() == Row::LEN * size_of::<W>()) };
        assert!(words.len() >= Row::LEN);
        // SAFETY: a vector is laid out as its lanes.
        let keys =
            unsafe { core::slice::from_raw_parts(rows.as_ptr().cast(), rows.len() * Row::LEN) };
        let (keys, last_start) = (&keys[..words.len()], words.len() - Row::LEN);
        for row in 0..rows.len() {
            let start = (row * Row::LEN).min(last_start);
            let keys = Row::from_slice(self.simd, &keys[start..][..Row::LEN]);
            self.flips.apply_to_lanes(self.simd, keys).store_slice(&mut words[start..][..Row::LEN]);
        }
    }
}

/// At least a vector of words, seen as rows of keys.
pub(super) struct Rows<'a, S: Level, V: SimdBase<S>> {
    simd: S,
    words: &'a [V::Element],
    flips: Flips<V::Element>,
    inversion: V::Element,
    vector: PhantomData<V>,
}

impl<'a, S: Level, W: Word, V: SimdBase<S, Element = W>> Rows<'a, S, V> {
    #[inline(always)]
    pub(super) fn new(simd: S, words: &'a [W], flips: Flips<W>) -> Self {
        assert!(words.len() >= V::LEN);
        Self { simd, words, flips, inversion: W::zero(), vector: PhantomData }
    }

    /// With these bits of every key flipped. All of them reverse the order.
    #[inline(always)]
    pub(super) fn inverted(self, inversion: W) -> Self {
        Self { inversion, ..self }
    }

    #[inline(always)]
    fn keys_of(&self, words: &[W]) -> V {
        let keys = self.flips.apply_to_lanes(self.simd, V::from_slice(self.simd, &words[..V::LEN]));
        xor(self.simd, keys, V::splat(self.simd, self.inversion))
    }

    /// One row. If it would pass the end, it overlaps the one before instead.
    #[inline(always)]
    pub(super) fn keys(&self, row: usize) -> V {
        self.keys_of(&self.words[(row * V::LEN).min(self.words.len() - V::LEN)..])
    }

    /// Rows that are within the words.
    #[inline(always)]
    pub(super) fn whole<const ROWS: usize>(&self, first_row: usize) -> Matrix<S, V, ROWS> {
        let words = &self.words[first_row * V::LEN..][..ROWS * V::LEN];
        Matrix::from_fn(
            self.simd,
            #[inline(always)]
            |row| self.keys_of(&words[row * V::LEN..]),
        )
    }

    /// Any rows, with the greatest key in place of each word that an overlap repeats.
    #[inline(always)]
    pub(super) fn padded<const ROWS: usize>(&self, first_row: usize) -> Matrix<S, V, ROWS> {
        let (simd, word) = (self.simd, |count: usize| W::truncate(count as u64));
        let last_start = word((self.words.len() - V::LEN).wrapping_sub(first_row * V::LEN));
        let last_places = V::from_fn(simd, word) + last_start;
        Matrix::from_fn(
            simd,
            #[inline(always)]
            |row| {
                let is_repeated = last_places.simd_lt(V::splat(simd, word(row * V::LEN)));
                is_repeated.select(V::splat(simd, W::max_value()), self.keys(first_row + row))
            },
        )
    }
}
