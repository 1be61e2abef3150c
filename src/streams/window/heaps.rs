//! Two heaps that keep the median of the latest keys on top.
//!
//! A [`Header`] is followed by a ring and then by the nodes. A node is a key and its turn in the
//! ring, where its place is noted. Turns are offsets in bytes from the header, and places from the
//! centre of the nodes:
//!
//! | place, in nodes | holds |
//! |---|---|
//! | −2, −3, … | the lesser half, with its greatest key first: the median |
//! | 1, 2, … | the greater half, with its least key first |
//! | −1, 0, and one beyond each half | bounds, which no node passes |
//!
//! So on both sides the children of `p` are at `2p` and `2p + 1`. At first the keys are the least
//! and the greatest by turns, which leaves the median to the readings that have replaced them.
//! A width of 3 needs no heaps, and has only its last two keys after the header.
//!
//! With every offset checked, a push on a microcontroller takes twice the instructions.
#![allow(unsafe_code)]

use core::hint::assert_unchecked;
use core::marker::PhantomData;

use bytemuck::{must_cast, try_cast};
use num_traits::ToPrimitive;

use crate::elements::target::choose;
use crate::elements::{Element, Word};

/// The greatest width of a [`MedianFilter`](super::MedianFilter): 16,000, or 1,000 where a `usize`
/// has 16 bits.
// A place must fit a 16-bit key.
pub const MAX_MEDIAN_FILTER_WIDTH: usize = if usize::BITS > 16 { 16_000 } else { 1000 };
/// The keys of storage after the header, besides three for each reading.
pub(crate) const SPARE_KEYS: usize = 9;

/// A tag, and offsets in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Header {
    /// The owner's mark, which is zero until the heaps are made.
    pub(crate) tag: u32,
    /// The turn of the oldest reading. It counts down to the end of the header.
    oldest: u32,
    /// Zero if there are no heaps.
    centre: u32,
    last_turn: u32,
    /// The furthest place that has a child, in the lesser half and in the greater.
    last_parents: [i32; 2],
}

const FIRST_TURN: usize = size_of::<Header>();

/// The places of the outer bounds, in nodes.
#[inline(always)]
const fn ends(width: usize) -> [isize; 2] {
    [-2 - width.div_ceil(2) as isize, 1 + width as isize / 2]
}

impl Header {
    pub(super) const UNSET: Self =
        Self { tag: 0, oldest: 0, centre: 0, last_turn: 0, last_parents: [0; 2] };

    #[inline(always)]
    fn new<K: Word>(tag: u32, width: usize) -> Self {
        let last_turn = (FIRST_TURN + (width - 1) * size_of::<K>()) as u32;
        if width == 3 {
            return Self { tag, oldest: FIRST_TURN as u32, last_turn, ..Self::UNSET };
        }
        let ([low, high], size) = (ends(width), Node::<K>::SIZE);
        let centre = (FIRST_TURN as isize + (width.div_ceil(2) as isize - low) * size) as u32;
        let last_parents = [(((low + 1) >> 1) * size) as i32, (((high - 1) >> 1) * size) as i32];
        Self { tag, oldest: last_turn, centre, last_turn, last_parents }
    }

    /// The width that it claims, for keys of this type.
    pub(crate) fn width<K>(&self) -> usize {
        (self.last_turn as usize).wrapping_sub(FIRST_TURN) / size_of::<K>() + 1
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Node<K: Word>(K::Pair);

impl<K: Word> Node<K> {
    const SIZE: isize = size_of::<Self>() as isize;
    /// Where the key is in the pair: in the upper half, if that is one word.
    const KEY: usize = cfg!(target_endian = "little") as usize;

    #[inline(always)]
    fn new(key: K, turn: usize) -> Self {
        let mut pair = [K::truncate(turn as u64); 2];
        pair[Self::KEY] = key;
        Self(must_cast(pair))
    }

    #[inline(always)]
    fn key(self) -> K {
        must_cast::<_, [K; 2]>(self.0)[Self::KEY]
    }

    #[inline(always)]
    fn turn(self) -> usize {
        let turn: K::Key = must_cast(must_cast::<_, [K; 2]>(self.0)[1 - Self::KEY]);
        turn.into() as usize
    }

    /// The place and the value of each bound. No reading has their turns.
    #[inline(always)]
    fn bounds(width: usize) -> [(isize, Self); 4] {
        let (least, most) = (Self::new(K::min_value(), 0), Self::new(K::max_value(), usize::MAX));
        let ([low, high], size) = (ends(width), Self::SIZE);
        [(low * size, least), (-size, most), (0, least), (high * size, most)]
    }

    /// Whether it belongs nearer than `other` to the top of the `GREATER` half, or of the lesser.
    /// A node of one word is compared whole, which orders equal keys by their turns.
    #[inline(always)]
    fn precedes<const GREATER: bool>(self, other: Self) -> bool {
        let (lesser, greater) = if GREATER { (self, other) } else { (other, self) };
        match (try_cast::<_, u32>(lesser.0), try_cast::<_, u32>(greater.0)) {
            (Ok(a), Ok(b)) if K::min_value().is_zero() => a < b,
            (Ok(a), Ok(b)) => a.cast_signed() < b.cast_signed(),
            _ => lesser.key() < greater.key(),
        }
    }
}

/// The heaps, borrowed for writing.
pub(crate) struct Heaps<'a, K> {
    header: *mut Header,
    centre: *mut u8,
    storage: PhantomData<&'a mut [K]>,
}

impl<K: Word> Heaps<'_, K> {
    /// # Safety
    ///
    /// The heaps are as [`start`](Self::start) and pushes left them, or have been found sound.
    #[inline(always)]
    pub(crate) unsafe fn at(header: *mut Header) -> Self {
        // SAFETY: the centre is within the storage.
        let centre = unsafe { header.cast::<u8>().add((*header).centre as usize) };
        Self { header, centre, storage: PhantomData }
    }

    /// Makes heaps with no readings.
    ///
    /// # Safety
    ///
    /// The width is allowed. `header` is aligned for itself and for keys, and may be written
    /// together with the `3 * width + SPARE_KEYS` keys after it.
    #[inline(never)]
    pub(crate) unsafe fn start(header: *mut Header, tag: u32, width: usize) {
        debug_assert!((1..=MAX_MEDIAN_FILTER_WIDTH).contains(&width));
        let new = Header::new::<K>(tag, width);
        let end = new.centre as usize + ((ends(width)[1] + 1) * Node::<K>::SIZE) as usize;
        debug_assert!(end <= FIRST_TURN + (3 * width + SPARE_KEYS) * size_of::<K>());
        // SAFETY: every place is between the ends, and every turn within the ring.
        unsafe {
            header.write(new);
            if width == 3 {
                return header.add(1).cast::<[K; 2]>().write([K::max_value(), K::min_value()]);
            }
            let heaps = Self::at(header);
            for (place, bound) in Node::bounds(width) {
                heaps.node(place).write(bound);
            }
            // On both sides the turns rise with the places, as the order of equal keys needs.
            for age in 0..width {
                let (key, index) = match age % 2 {
                    0 => (K::min_value(), -2 - (age / 2) as isize),
                    _ => (K::max_value(), (width / 2 - age / 2) as isize),
                };
                let turn = new.last_turn as usize - age * size_of::<K>();
                heaps.put(index * Node::<K>::SIZE, Node::new(key, turn));
            }
        }
    }

    /// Checks, in one pass, that these are heaps of the width that the header claims.
    ///
    /// # Safety
    ///
    /// As for [`start`](Self::start), with that width.
    #[cfg(feature = "ffi")]
    pub(crate) unsafe fn are_sound(header: *mut Header) -> bool {
        // SAFETY: the header is checked first, and each place before it is followed.
        unsafe {
            let (found, width) = (*header, (*header).width::<K>());
            let new = Header::new::<K>(found.tag, width);
            let is_turn = (FIRST_TURN as u32..=new.oldest).contains(&found.oldest)
                && found.oldest.is_multiple_of(size_of::<K>() as u32);
            if !is_turn || found != (Header { oldest: found.oldest, ..new }) {
                return false;
            } else if width == 3 {
                return true;
            }
            let (heaps, bounds) = (Self::at(header), Node::<K>::bounds(width));
            let is_bound = |&(place, bound): &(isize, Node<K>)| {
                let node = *heaps.node(place);
                node.key() == bound.key() && node.turn() == bound.turn()
            };
            let is_in_order = |age| {
                let turn = FIRST_TURN + age * size_of::<K>();
                let place = heaps.place_of(turn);
                let is_between = |low: usize| bounds[low].0 < place && place < bounds[low + 1].0;
                if place % Node::<K>::SIZE != 0 || !(is_between(0) || is_between(2)) {
                    return false;
                }
                let (node, parent) = (*heaps.node(place), *heaps.node(Self::parent(place)));
                let is_above_parent = if place < 0 {
                    node.precedes::<false>(parent)
                } else {
                    node.precedes::<true>(parent)
                };
                node.turn() == turn && !is_above_parent
            };
            let (lesser, greater) =
                (heaps.node(Self::top::<false>()), heaps.node(Self::top::<true>()));
            bounds.iter().all(is_bound)
                && (0..width).all(is_in_order)
                && !(*greater).precedes::<true>(*lesser)
        }
    }

    /// Replaces the oldest reading by one that is not NaN, and returns the lower middle one.
    #[inline(always)]
    pub(crate) fn push<T: Element<Word = K>>(self, value: T) -> T {
        // The two steps cancel for an integer, which is thus its own key here.
        let key = must_cast::<_, K>(value.key()) ^ K::min_value();
        T::from_key(must_cast(self.push_key(key) ^ K::min_value()))
    }

    #[inline(always)]
    fn push_key(self, key: K) -> K {
        // SAFETY: the oldest turn is in the ring, which holds the places of the readings. The
        // greatest width is such that a turn fits a key.
        unsafe {
            let turn = (*self.header).oldest as usize;
            if turn != FIRST_TURN {
                (*self.header).oldest = (turn - size_of::<K>()) as u32;
            } else if (*self.header).centre != 0 {
                (*self.header).oldest = (*self.header).last_turn;
            } else {
                let latest = self.header.add(1).cast::<K>();
                let before = latest.add(1).replace(key);
                return median_of_three(latest.replace(before), before, key);
            }
            assert_unchecked(Node::new(key, turn).turn() == turn);
            let (hole, node) = (self.place_of(turn), Node::new(key, turn));
            if hole >= 0 {
                self.fill::<true, false>(hole, node)
            } else {
                self.fill::<false, true>(hole, node)
            }
            (*self.node(Self::top::<false>())).key()
        }
    }

    #[inline(always)]
    const fn top<const GREATER: bool>() -> isize {
        Node::<K>::SIZE * if GREATER { 1 } else { -2 }
    }

    #[inline(always)]
    const fn parent(place: isize) -> isize {
        (place >> 1) & -Node::<K>::SIZE
    }

    /// Puts `node` into the heaps, which have a hole in the half `OWN`.
    ///
    /// # Safety
    ///
    /// `hole` is the place of a reading in that half.
    #[inline(always)]
    unsafe fn fill<const OWN: bool, const OTHER: bool>(&self, mut hole: isize, node: Node<K>) {
        // SAFETY: the way up from a reading leads through readings to the top, and then to a bound.
        unsafe {
            let across = *self.node(Self::top::<OTHER>());
            if node.precedes::<OWN>(across) {
                // It belongs in the other half, whose top comes over in its stead.
                while hole != Self::top::<OWN>() {
                    self.put(hole, *self.node(Self::parent(hole)));
                    hole = Self::parent(hole);
                }
                self.put(hole, across);
                return self.sink::<OTHER>(Self::top::<OTHER>(), node);
            }
            let mut parent = *self.node(Self::parent(hole));
            if !node.precedes::<OWN>(parent) {
                return self.sink::<OWN>(hole, node);
            }
            while node.precedes::<OWN>(parent) {
                self.put(hole, parent);
                hole = Self::parent(hole);
                parent = *self.node(Self::parent(hole));
            }
            self.put(hole, node);
        }
    }

    /// # Safety
    ///
    /// As for [`fill`](Self::fill).
    #[inline(always)]
    unsafe fn sink<const GREATER: bool>(&self, mut hole: isize, node: Node<K>) {
        // SAFETY: a parent's children are readings, or a reading and a bound, which never moves.
        unsafe {
            let last_parent = (*self.header).last_parents[usize::from(GREATER)] as isize;
            while if GREATER { hole <= last_parent } else { hole >= last_parent } {
                let (mut place, children) = (2 * hole, self.node(2 * hole));
                debug_assert!(children.add(1) == self.node(place + Node::<K>::SIZE));
                let (first, second) = (*children, *children.add(1));
                let is_second = second.precedes::<GREATER>(first);
                let child;
                (place, child) =
                    choose(is_second, (place + Node::<K>::SIZE, second), (place, first));
                if !child.precedes::<GREATER>(node) {
                    break;
                }
                self.put(hole, child);
                hole = place;
            }
            self.put(hole, node);
        }
    }

    /// # Safety
    ///
    /// The place is that of a reading or a bound.
    #[inline(always)]
    unsafe fn node(&self, place: isize) -> *mut Node<K> {
        // SAFETY: the caller's promise.
        unsafe {
            let [low, high] = ends((*self.header).width::<K>());
            debug_assert!(place % Node::<K>::SIZE == 0);
            debug_assert!((low..=high).contains(&(place / Node::<K>::SIZE)));
            self.centre.offset(place).cast()
        }
    }

    /// # Safety
    ///
    /// The turn is in the ring.
    #[inline(always)]
    unsafe fn note(&self, turn: usize) -> *mut K::Signed {
        // SAFETY: the caller's promise.
        unsafe {
            debug_assert!((FIRST_TURN..=(*self.header).last_turn as usize).contains(&turn));
            self.header.byte_add(turn).cast()
        }
    }

    /// # Safety
    ///
    /// The turn is in the ring.
    #[inline(always)]
    unsafe fn place_of(&self, turn: usize) -> isize {
        // SAFETY: the caller's promise.
        unsafe { *self.note(turn) }.to_i64().unwrap_or_default() as isize
    }

    /// # Safety
    ///
    /// The place and the node are those of readings.
    #[inline(always)]
    unsafe fn put(&self, place: isize, node: Node<K>) {
        // SAFETY: the caller's promise.
        unsafe {
            self.node(place).write(node);
            self.note(node.turn()).write(Word::truncate(place as u64));
        }
    }
}

#[inline(always)]
fn median_of_three<K: Word>(a: K, b: K, c: K) -> K {
    let (lower, upper) = (a.min(b), a.max(b));
    choose(c > upper, upper, c.max(lower))
}
