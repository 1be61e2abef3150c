//! A stretch of a comparison distribution on which the density is constant.

/// An interval of the reference's probabilities, and the mass that a fitted comparison gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tile {
    /// Where it starts.
    pub start: f64,
    /// Where it ends.
    pub end: f64,
    /// Its probability under the other distribution.
    pub mass: f64,
}

impl Tile {
    /// The comparison density on the tile.
    pub fn density(&self) -> f64 {
        self.mass / (self.end - self.start)
    }

    /// D at `u` in the tile, given the mass `below` it.
    pub(crate) fn cdf(&self, below: f64, u: f64) -> f64 {
        (below + self.mass * ((u - self.start) / (self.end - self.start))).min(1.0)
    }

    /// The least `u` in the tile at which D reaches `p`, given the mass `below` it.
    pub(crate) fn inverse(&self, below: f64, p: f64) -> f64 {
        let share = if p > below { (p - below) / self.mass } else { 0.0 };
        (self.start + share * (self.end - self.start)).min(self.end)
    }
}
