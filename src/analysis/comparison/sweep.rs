//! A distribution's mass below ever higher limits, in one walk.

use crate::distributions::Atom;
use crate::elements::Result;

/// Atoms are taken this many at a time: enough for vector loops, and little stack for firmware.
pub(super) const BATCH: usize = 32;
/// How many keys are compared at once. A limit seldom passes more, so no branch depends on chance.
const WINDOW: usize = 4;

/// The mass below each atom of a batch, and then the mass through the last.
pub(super) type Masses = [f64; BATCH + 1];

/// Takes the next batch of atoms, and returns how many there were. The spare places of `masses`
/// repeat the last one.
#[inline(always)]
pub(super) fn take_batch<T, V>(
    atoms: &mut impl Iterator<Item = Atom<T>>,
    convert: impl Fn(T) -> V,
    values: &mut [V],
    masses: &mut Masses,
) -> usize {
    let (mut passed, mut len) = (masses[BATCH], 0);
    let [below, throughs @ ..] = masses;
    *below = passed;
    for (value, through) in values.iter_mut().zip(throughs.iter_mut()) {
        let Some(atom) = atoms.next() else { break };
        (*value, *through, passed, len) =
            (convert(atom.value), atom.through, atom.through, len + 1);
    }
    throughs.iter_mut().skip(len).for_each(|through| *through = passed);
    len
}

/// Walks along the batches that `refill` gives. It writes ascending keys and their masses, and
/// returns how many.
pub(super) struct Sweep<F> {
    refill: F,
    keys: [u64; BATCH + WINDOW],
    masses: Masses,
    passed: usize,
}

impl<F: FnMut(&mut [u64], &mut Masses) -> Result<usize>> Sweep<F> {
    pub(super) fn new(refill: F) -> Self {
        Self { refill, keys: [u64::MAX; BATCH + WINDOW], masses: [0.0; BATCH + 1], passed: BATCH }
    }

    /// The mass of the keys below `limit`, which is at least the limit before it.
    #[inline(always)]
    pub(super) fn mass_below(&mut self, limit: u64) -> Result<f64> {
        loop {
            if self.passed >= BATCH {
                self.next_batch()?;
            }
            let window = self.keys.iter().skip(self.passed % BATCH).take(WINDOW);
            let count: usize = window.map(|&key| usize::from(key < limit)).sum();
            self.passed += count;
            if count < WINDOW && self.passed < BATCH {
                return Ok(self.masses[self.passed]);
            }
        }
    }

    #[inline(never)]
    fn next_batch(&mut self) -> Result<()> {
        let len = (self.refill)(&mut self.keys[..BATCH], &mut self.masses)?;
        // No limit passes these, so a short batch is the last.
        self.keys[..BATCH].iter_mut().skip(len).for_each(|key| *key = u64::MAX);
        self.passed = 0;
        Ok(())
    }
}
