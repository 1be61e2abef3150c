//! A set of ranks, with a cursor that keeps its place in the order as the set changes.

use core::cell::Cell;
use core::hint::select_unpredictable;
use core::iter;

const BITS: usize = u64::BITS as usize;
/// The ranks of one group of words.
const GROUP: usize = BITS * BITS;
/// From this many places away, counting whole groups is quicker than walking from the cursor.
const FAR: usize = 512;

/// A clone is a second cursor, until the set next changes.
#[derive(Clone)]
pub(super) struct Bits<'a> {
    words: &'a [Cell<u64>],
    /// A bit for each word that is not zero, to cross a wide gap between ranks in few steps.
    occupied: &'a [Cell<u64>],
    /// How many ranks each group has, to cross a long run of ties. Empty if none will be crossed.
    counts: &'a [Cell<u64>],
    /// A rank of the set.
    cursor: Cell<usize>,
    /// How many ranks of the set are below the cursor.
    place: Cell<usize>,
}

/// The bits of a word that are below those of `index`.
#[inline(always)]
fn below(index: usize) -> u64 {
    (1 << (index % BITS)) - 1
}

#[inline(always)]
fn above(index: usize) -> u64 {
    !1 << (index % BITS)
}

impl<'a> Bits<'a> {
    /// The `ranks` are distinct and below `limit`, and there is at least one.
    #[inline(always)]
    pub(super) fn new(ranks: &[u64], limit: usize, goes_far: bool, scratch: &'a mut [u64]) -> Self {
        let (len, groups) = (limit / BITS + 1, limit / GROUP + 1);
        let scratch = &mut scratch[..len + groups + if goes_far { groups } else { 0 }];
        scratch.fill(0);
        let (words, rest) = Cell::from_mut(scratch).as_slice_of_cells().split_at(len);
        let (occupied, counts) = rest.split_at(groups);
        let least = ranks.iter().min().map_or(0, |&rank| rank as usize);
        let bits = Self { words, occupied, counts, cursor: Cell::new(least), place: Cell::new(0) };
        ranks.iter().for_each(|&rank| bits.toggle(rank as usize));
        if goes_far {
            ranks.iter().for_each(|&rank| counts[rank as usize / GROUP].update(|count| count + 1));
        }
        bits
    }

    #[inline(always)]
    fn toggle(&self, rank: usize) {
        let (word, bit) = (rank / BITS, 1 << (rank % BITS));
        self.words[word].update(|bits| bits ^ bit);
        if self.words[word].get() & !bit == 0 {
            self.occupied[word / BITS].update(|bits| bits ^ 1 << (word % BITS));
        }
    }

    /// Takes one rank out and puts another in.
    #[inline(always)]
    pub(super) fn replace(&self, leaving: usize, coming: usize) {
        self.toggle(coming);
        self.toggle(leaving);
        if !self.counts.is_empty() {
            self.counts[coming / GROUP].update(|count| count + 1);
            self.counts[leaving / GROUP].update(|count| count - 1);
        }
        let cursor = self.cursor.get();
        let is_down = (coming < cursor) & (leaving >= cursor);
        let is_up = (coming > cursor) & (leaving < cursor);
        let not_down = select_unpredictable(is_up, above(cursor), !below(cursor));
        let side = select_unpredictable(is_down, below(cursor), not_down);
        self.cursor.set(self.nearest(cursor / BITS, side, is_down));
    }

    /// The nearest rank, up or down, from the bits of a word that are in `side`. There is one.
    #[inline(always)]
    fn nearest(&self, mut word: usize, side: u64, is_down: bool) -> usize {
        let mut near = self.words[word].get() & side;
        if near == 0 {
            word = self.occupied_beyond(word, is_down);
            near = self.words[word].get();
        }
        word * BITS + first_bit(near, is_down)
    }

    #[inline(always)]
    fn occupied_beyond(&self, word: usize, is_down: bool) -> usize {
        let mut group = word / BITS;
        let mut near =
            self.occupied[group].get() & select_unpredictable(is_down, below(word), above(word));
        while near == 0 {
            group = if is_down { group - 1 } else { group + 1 };
            near = self.occupied[group].get();
        }
        group * BITS + first_bit(near, is_down)
    }

    /// The rank that has `place` of the set below it. The set has more than that.
    #[inline(always)]
    pub(super) fn at(&self, place: usize) -> usize {
        let cursor = self.cursor.get();
        match place.wrapping_sub(self.place.get()) {
            0 => cursor,
            1 => self.nearest(cursor / BITS, above(cursor), false),
            _ => self.seek(place),
        }
    }

    /// Moves the cursor to `place`, a word at a time from where it is or from that place's group.
    #[inline(always)]
    fn seek(&self, place: usize) -> usize {
        let (mut word, mut before) =
            if self.counts.is_empty() || place.abs_diff(self.place.get()) < FAR {
                (self.cursor.get() / BITS, self.count_before_cursors_word())
            } else {
                start_of_group(self.counts, place)
            };
        while place < before {
            word = self.occupied_beyond(word, true);
            before -= self.count_in(word, !0);
        }
        while place >= before + self.count_in(word, !0) {
            before += self.count_in(word, !0);
            word = self.occupied_beyond(word, false);
        }
        let rest = (before..place).fold(self.words[word].get(), |rest, _| rest & (rest - 1));
        self.cursor.set(word * BITS + first_bit(rest, false));
        self.place.set(place);
        self.cursor.get()
    }

    /// How many ranks of the set are below `rank`, which is at most the limit. It needs `goes_far`.
    #[inline(always)]
    pub(super) fn count_below(&self, rank: usize) -> usize {
        let target = rank / BITS;
        let (word, before) = if rank.abs_diff(self.cursor.get()) < GROUP {
            (self.cursor.get() / BITS, self.count_before_cursors_word())
        } else {
            let earlier = self.counts[..rank / GROUP].iter().map(Cell::get);
            (rank / GROUP * BITS, earlier.sum::<u64>() as usize)
        };
        let between = (word.min(target)..word.max(target)).map(|it| self.count_in(it, !0));
        let count = before + self.count_in(target, below(rank));
        if target < word { count - between.sum::<usize>() } else { count + between.sum::<usize>() }
    }

    #[inline(always)]
    fn count_before_cursors_word(&self) -> usize {
        self.place.get() - self.count_in(self.cursor.get() / BITS, below(self.cursor.get()))
    }

    #[inline(always)]
    fn count_in(&self, word: usize, mask: u64) -> usize {
        (self.words[word].get() & mask).count_ones() as usize
    }

    /// The ranks in ascending order.
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(word, bits)| {
            let rests =
                iter::successors(Some(bits.get()), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| word * BITS + first_bit(rest, false))
        })
    }
}

/// The first word of the group that has this place, and how many ranks are before that word.
#[inline(never)]
fn start_of_group(counts: &[Cell<u64>], place: usize) -> (usize, usize) {
    let (mut group, mut before) = (0, 0);
    while before + counts[group].get() as usize <= place {
        (group, before) = (group + 1, before + counts[group].get() as usize);
    }
    (group * BITS, before)
}

/// The highest set bit or the lowest, of a word that is not zero.
#[inline(always)]
fn first_bit(word: u64, is_highest: bool) -> usize {
    select_unpredictable(is_highest, word.leading_zeros() ^ 63, word.trailing_zeros()) as usize
}
