//! What a check for drift concludes.

/// How a measure of drift compares with a threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Verdict {
    /// It is certainly at or below the threshold.
    NotDrifted,
    /// It is certainly above the threshold.
    Drifted,
    /// The summaries are too coarse to say. Exact data never gives this.
    CannotTell,
}

/// Which way the readings moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Direction {
    /// The later readings are lower.
    Down,
    /// The later readings are higher.
    Up,
}
