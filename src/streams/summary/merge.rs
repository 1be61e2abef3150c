//! Merging in place.
//!
//! Bounds add at any key. A key that is a knot of one summary alone takes on the other's whole gap,
//! so a tree of merges would lose a gap at every level. Thinning therefore keeps the roundest keys,
//! on which independent summaries agree, and later merges lose almost nothing.

use core::hint::select_unpredictable;
use core::mem;

use super::Focus;
use super::fineness::Fineness;
use super::table::{Bound, Slot, State, Table, TableMut, room};
use crate::elements::{Error, MAX_COUNT, Result, Word};

/// A knot is written this many knots after it is chosen, so that a full table seldom needs more room.
const DELAY: usize = 16;

impl<K: Word> TableMut<'_, K> {
    /// Adds everything that `other` has counted.
    pub fn merge(&mut self, other: Table<K>) -> Result<()> {
        Error::Overflow.unless(other.state.count <= MAX_COUNT.saturating_sub(self.state.count))?;
        self.state.refused = self.state.refused.saturating_add(other.state.refused);
        if other.knots.is_empty() {
            return Ok(());
        }
        // What the other gave up in the middle is not regained by giving up its tails as well.
        if self.state.count == 0 && other.state.focus() == Focus::Tails {
            self.state.focus_on_tails();
        }
        let count = self.state.count + other.state.count;
        let room = room(self.slots.len(), count);
        self.thin(room);
        self.widen_for(count);

        // The result is written over this table, whose knots move to the end of the room first.
        let mut plan = Plan::new([self.read(), other], room);
        let len = self.len();
        if plan.lead > room - len {
            self.thin(room.saturating_sub(plan.lead).max(2));
            plan = plan.redo([self.read(), other], room);
        }
        self.rewrite(other, plan);
        Ok(())
    }

    fn thin(&mut self, room: usize) {
        if self.len() > room {
            let empty = State::new(self.state.focus());
            let nothing = Table::new(&empty, &[]);
            // Alone, a table never writes more knots than it has read.
            self.rewrite(nothing, Plan { lead: 0, ..Plan::new([self.read(), nothing], room) });
        }
    }

    fn rewrite(&mut self, other: Table<K>, plan: Plan) {
        let len = self.len();
        let half = self.slots.len() / 2;
        shift_up(self.slots, 0, len, plan.lead);
        if self.state.shift() > 0 {
            shift_up(self.slots, half, len, plan.lead);
        }
        let mut source = *self.state;
        source.len = (plan.lead + len) as u32;
        let mut sweep = Sweep::new(plan.fineness, plan.lead);
        let (mut written, mut previous) = (0, 0);
        let mut waiting = [None; DELAY];
        for turn in 0.. {
            let next = sweep.next([Table::new(&source, self.slots), other]);
            match mem::replace(&mut waiting[turn % DELAY], next) {
                Some(bound) => {
                    self.write_bound(written, bound, previous);
                    (written, previous) = (written + 1, bound.through);
                }
                None if turn >= DELAY => break,
                None => {}
            }
        }
        (self.state.len, self.state.count) = (written as u32, previous);
    }
}

fn shift_up<K: Word>(slots: &mut [Slot<K>], start: usize, len: usize, by: usize) {
    for from in (start..start + len).rev() {
        if let (Some(slot), Some(place)) = (slots.get(from).copied(), slots.get_mut(from + by)) {
            *place = slot;
        }
    }
}

/// How to thin two tables into one.
#[derive(Clone, Copy)]
struct Plan {
    /// None if every knot stays.
    fineness: Option<Fineness>,
    /// The most by which knots written get ahead of knots read from the first table.
    lead: usize,
}

impl Plan {
    /// Keeps only the minimum and the maximum.
    const COARSEST: Self = Self { fineness: Some(Fineness(0)), lead: 0 };
    /// Keeps every knot if they fit in `room`. Otherwise it keeps as many as do.
    fn new<K: Word>(tables: [Table<K>; 2], room: usize) -> Self {
        Self::attempt(tables, None, room).unwrap_or_else(|| {
            let mut finest = Self::COARSEST;
            let mut fits = |fineness| {
                let plan = Self::attempt(tables, Some(fineness), room);
                plan.inspect(|&plan| finest = plan).is_some()
            };
            let (mut failing, mut stride) = (Fineness::for_knots(room, tables[0].state.focus()), 8);
            while failing.0 < Fineness::FINEST.0 && fits(failing) {
                (failing.0, stride) = (Fineness::FINEST.0.min(failing.0 + stride), 2 * stride);
            }
            failing.search(|fineness| fineness.0 < failing.0 && fits(fineness));
            finest
        })
    }

    /// This plan or a coarser one, for a first table that has been thinned since.
    fn redo<K: Word>(self, tables: [Table<K>; 2], room: usize) -> Self {
        let (Fineness(mut fineness), mut stride) = (self.fineness.unwrap_or(Fineness::FINEST), 1);
        while fineness > 0 {
            match Self::attempt(tables, Some(Fineness(fineness)), room) {
                Some(plan) if plan.lead + tables[0].knots.len() <= room => return plan,
                _ => (fineness, stride) = (fineness.saturating_sub(stride), stride + 1),
            }
        }
        Self::COARSEST
    }

    /// None if more than `room` knots would be kept.
    fn attempt<K: Word>(
        tables: [Table<K>; 2],
        fineness: Option<Fineness>,
        room: usize,
    ) -> Option<Self> {
        let (mut sweep, mut lead) = (Sweep::new(fineness, 0), 0);
        for written in 1..=room + 1 {
            if sweep.next(tables).is_none() {
                return Some(Self { fineness, lead });
            }
            lead = lead.max(written.saturating_sub(sweep.cursor.indexes[0] + DELAY));
        }
        None
    }
}

/// Walks two tables together and yields the knots to keep.
struct Sweep<K> {
    cursor: Cursor,
    fineness: Option<Fineness>,
    /// The last key kept, and how far it is from the one before.
    kept: Option<(K, K)>,
}

impl<K: Word> Sweep<K> {
    fn new(fineness: Option<Fineness>, start: usize) -> Self {
        Self { cursor: Cursor { indexes: [start, 0], through: 0 }, fineness, kept: None }
    }

    #[inline(never)]
    fn next(&mut self, tables: [Table<K>; 2]) -> Option<Bound<K>> {
        let count = tables[0].state.count + tables[1].state.count;
        if self.cursor.through == count {
            return None;
        }
        let bound = match (self.fineness, self.kept) {
            (Some(fineness), Some(kept)) => self.choose(&tables, fineness, kept),
            _ => self.cursor.step(&tables, K::HIGHEST),
        };
        let span = self.kept.map_or(K::HIGHEST, |(previous, _)| bound.key - previous);
        self.kept = Some((bound.key, span));
        Some(bound)
    }

    /// Moves to the roundest key that leaves a gap within the limit and at least a quarter as full
    /// as it could be, or to the nearest knot if even that is beyond the limit.
    #[inline(always)]
    fn choose(&mut self, tables: &[Table<K>; 2], fineness: Fineness, kept: (K, K)) -> Bound<K> {
        let (start, count) = (self.cursor.through, tables[0].state.count + tables[1].state.count);
        let limit_at = |rank: u64| fineness.wide_share(tables[0].state.focus(), rank, count);
        // Judged near the gap's middle, so that both tails fare alike.
        let limit = limit_at(start + (limit_at(start) / 2).min((count - start) / 4));
        let is_within = |bound: &Bound<K>| {
            // As in a push, a gap far longer than its neighbour is left room for a trend.
            let is_long = (bound.key - kept.0) >> 2 > kept.1;
            fineness.0 == 0 || bound.below - start <= if is_long { limit / 2 } else { limit }
        };
        let mut bound = self.cursor.step(tables, K::HIGHEST);
        if !is_within(&bound) {
            return bound;
        }
        let (mut ahead, mut farthest) = (self.cursor, bound);
        while farthest.through < count {
            let next = ahead.step(tables, K::HIGHEST);
            if !is_within(&next) {
                break;
            }
            farthest = next;
        }
        let enough =
            if farthest.through == count { count } else { start + (farthest.through - start) / 4 };
        while bound.through < enough {
            bound = self.cursor.step(tables, K::HIGHEST);
        }
        let differing = ((bound.key - K::one()) ^ farthest.key).leading_zeros() as usize;
        let zeros = (8 * size_of::<K>() - 1).saturating_sub(differing);
        let roundest = farthest.key >> zeros << zeros;
        while bound.key < roundest {
            bound = self.cursor.step(tables, roundest);
        }
        bound
    }
}

/// A place in two tables: the next knot of each, and the sum of the gains before them.
#[derive(Clone, Copy)]
struct Cursor {
    indexes: [usize; 2],
    through: u64,
}

impl Cursor {
    /// Moves past the next knot, or to `stop` if that comes first, and returns the bounds there.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn step<K: Word>(&mut self, tables: &[Table<K>; 2], stop: K) -> Bound<K> {
        let next_key = |side: usize| {
            tables[side].knots.get(self.indexes[side]).map_or(K::HIGHEST, |slot| slot.key)
        };
        let keys = [next_key(0), next_key(1)];
        let (key, mut below) = (stop.min(keys[0]).min(keys[1]), self.through);
        for ((index, table), next) in self.indexes.iter_mut().zip(tables).zip(keys) {
            below += table.width(*index);
            self.through += select_unpredictable(next == key, table.gain(*index), 0);
            *index += usize::from(next == key);
        }
        Bound { key, below, through: self.through }
    }
}
