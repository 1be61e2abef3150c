//! Merging in place.
//!
//! Bounds add at any key. A key that is a knot of one summary alone takes on the other's whole gap,
//! so a tree of merges would lose a gap at every level. Thinning therefore keeps the roundest keys,
//! on which independent summaries agree, and later merges lose almost nothing.

use super::fineness::Fineness;
use super::table::{Bound, Cursor, Slot, State, Table, TableMut};
use crate::elements::{Error, MAX_COUNT, Result, Word};

impl<K: Word> TableMut<'_, K> {
    /// Adds everything that `other` has counted.
    pub fn merge(&mut self, other: Table<K>) -> Result<()> {
        Error::Overflow.unless(other.state.count <= MAX_COUNT.saturating_sub(self.state.count))?;
        self.state.refused = self.state.refused.saturating_add(other.state.refused);
        if other.len() == 0 {
            return Ok(());
        }
        let count = self.state.count + other.state.count;
        let room = self.read().room(count);
        self.thin(room);
        self.widen_for(count);

        // The result is written over this table, whose knots move to the end of the room first.
        let mut plan = Plan::new([self.read(), other], room);
        let len = self.read().len();
        if plan.lead > room - len {
            self.thin(room.saturating_sub(plan.lead).max(2));
            plan = plan.redo([self.read(), other], room);
        }
        self.rewrite(other, plan);
        Ok(())
    }

    fn thin(&mut self, room: usize) {
        if self.read().len() > room {
            let nothing = Table { state: &State::new(self.state.focus()), slots: &[] };
            // Alone, a table never writes more knots than it has read.
            self.rewrite(nothing, Plan { lead: 0, ..Plan::new([self.read(), nothing], room) });
        }
    }

    fn rewrite(&mut self, other: Table<K>, plan: Plan) {
        let len = self.read().len();
        let half = self.slots.len() / 2;
        shift_up(self.slots, 0, len, plan.lead);
        if self.state.shift > 0 {
            shift_up(self.slots, half, len, plan.lead);
        }
        let source = State { len: (plan.lead + len) as u32, ..*self.state };
        let mut sweep = Sweep::new(plan.fineness, plan.lead);
        let (mut written, mut previous) = (0, 0);
        while let Some(bound) = sweep.next([Table { state: &source, slots: self.slots }, other]) {
            self.write_bound(written, bound, previous);
            (written, previous) = (written + 1, bound.through);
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
    const COARSEST: Self = Self { fineness: Some(Fineness(0)), lead: 1 };
    /// Keeps every knot if they fit in `room`. Otherwise it thins to a little less, which spares
    /// the next merge from making space first.
    fn new<K: Word>(tables: [Table<K>; 2], room: usize) -> Self {
        Self::attempt(tables, None, room).unwrap_or_else(|| {
            let mut finest = Self::COARSEST;
            Fineness::bisect(|fineness| {
                let plan = Self::attempt(tables, Some(fineness), room - room / 64);
                plan.inspect(|&plan| finest = plan).is_some()
            });
            finest
        })
    }

    /// This plan or a coarser one, for a first table that has been thinned since.
    fn redo<K: Word>(self, tables: [Table<K>; 2], room: usize) -> Self {
        let (Fineness(mut fineness), mut stride) = (self.fineness.unwrap_or(Fineness::FINEST), 1);
        while fineness > 0 {
            match Self::attempt(tables, Some(Fineness(fineness)), room) {
                Some(plan) if plan.lead + tables[0].len() <= room => return plan,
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
            lead = lead.max(written.saturating_sub(sweep.cursors[0].index));
        }
        None
    }
}

/// Walks two tables together and yields the knots to keep.
#[derive(Clone, Copy)]
struct Sweep<K> {
    cursors: [Cursor; 2],
    fineness: Option<Fineness>,
    /// The last key kept, and how far it is from the one before.
    kept: Option<(K, K)>,
}

impl<K: Word> Sweep<K> {
    fn new(fineness: Option<Fineness>, start: usize) -> Self {
        let cursors = [Cursor { index: start, through: 0 }, Cursor::default()];
        Self { cursors, fineness, kept: None }
    }

    #[inline(never)]
    fn next(&mut self, tables: [Table<K>; 2]) -> Option<Bound<K>> {
        let nearest = self.next_key(tables)?;
        let key = match (self.fineness, self.kept) {
            (Some(fineness), Some(kept)) => self.choose(tables, fineness, kept).unwrap_or(nearest),
            _ => nearest,
        };
        self.kept = Some((key, self.kept.map_or(K::HIGHEST, |(previous, _)| key - previous)));
        Some(self.seek(tables, key))
    }

    /// The roundest key that leaves a gap within the limit and at least a quarter as full as it
    /// could be. None if even the nearest knot is beyond the limit.
    fn choose(&self, tables: [Table<K>; 2], fineness: Fineness, (kept, span): (K, K)) -> Option<K> {
        let start = self.cursors[0].through + self.cursors[1].through;
        let count = tables[0].state.count + tables[1].state.count;
        let limit_at = |rank: u64| fineness.wide_share(tables[0].state.focus(), rank, count);
        // Judged near the gap's middle, so that both tails fare alike.
        let limit = limit_at(start + (limit_at(start) / 2).min((count - start) / 4));
        let is_within = |bound: &Bound<K>| {
            // As in a push, a gap far longer than its neighbour is left room for a trend.
            let is_long = (bound.key - kept) >> 2 > span;
            fineness.0 == 0
                || bound.below - start <= if is_long { limit - limit / 3 } else { limit }
        };
        let farthest = self.ahead(tables).take_while(is_within).last()?;
        if farthest.through == count {
            return Some(farthest.key);
        }
        let enough = start + (farthest.through - start) / 4;
        let nearest = self.ahead(tables).find(|bound| bound.through >= enough)?;
        let differing = ((nearest.key - K::one()) ^ farthest.key).leading_zeros() as usize;
        let zeros = (8 * size_of::<K>() - 1).saturating_sub(differing);
        Some(farthest.key >> zeros << zeros)
    }

    fn ahead(mut self, tables: [Table<K>; 2]) -> impl Iterator<Item = Bound<K>> {
        core::iter::from_fn(move || self.next_key(tables).map(|key| self.seek(tables, key)))
    }

    #[inline]
    fn next_key(&self, [first, second]: [Table<K>; 2]) -> Option<K> {
        match (self.cursors[0].next_key(&first), self.cursors[1].next_key(&second)) {
            (Some(one), Some(another)) => Some(one.min(another)),
            (one, another) => one.or(another),
        }
    }

    #[inline]
    fn seek(&mut self, [first, second]: [Table<K>; 2], key: K) -> Bound<K> {
        let (one, another) =
            (self.cursors[0].seek(&first, key), self.cursors[1].seek(&second, key));
        Bound { key, below: one.below + another.below, through: one.through + another.through }
    }
}
