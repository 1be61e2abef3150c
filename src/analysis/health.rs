//! Which sensors are sick: stuck, piled at a rail, silent, drifted or creeping.
//!
//! Each [`Period`] of a device is judged against its own earlier ones. How far a healthy period may
//! stray is learnt from how much those differ and, while they are few, from the whole [`Fleet`].
//!
//! ```
//! use midq::Sorted;
//! use midq::health::{Condition, Fleet, Period};
//!
//! let mut days = Vec::new();
//! for (day, level) in (0..).zip([500, 503, 498, 501, 499, 502, 580]) {
//!     let readings: Vec<u16> = (level..level + 100).collect();
//!     days.push(Period::of(day, &Sorted::new(&readings)?)?);
//! }
//! let mut scratch = vec![0.0; days.len()];
//! let fleet = Fleet::learn(&[&days], &mut scratch)?;
//! let mut findings = vec![Default::default(); days.len()];
//! fleet.judge(&days, &mut findings)?;
//! assert_eq!(findings[5].condition, Condition::Steady);
//! assert_eq!(findings[6].condition, Condition::Drifted);
//! # Ok::<(), midq::Error>(())
//! ```

mod fleet;
mod history;
mod period;

pub use fleet::Fleet;
pub use period::{LEVELS, Period, Pile};

/// What a period shows. Of two, the greater is the graver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Condition {
    /// There is too little history to compare it with.
    #[default]
    Unsure,
    /// It is like the earlier periods.
    Steady,
    /// The median has moved a long way in small steps.
    Creeping,
    /// A quantile is further from the earlier periods' than they are from each other.
    Drifted,
    /// Readings are piled at the least or the greatest value.
    Railed,
    /// The readings keep to one value.
    Stuck,
    /// There are no readings where some were due.
    Silent,
}

impl Condition {
    /// Whether it is a fault.
    pub fn is_sick(self) -> bool {
        self > Self::Steady
    }
}

/// The verdict on one period.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Finding {
    /// What the period's readings show, which is never [`Condition::Silent`].
    pub condition: Condition,
    /// How far its quantiles have moved, in units of the learnt threshold. Above 1 is a drift.
    pub score: f64,
    /// The pile of a stuck or railed period.
    pub pile: Option<Pile>,
    /// The mean of the medians of the periods that it was compared with.
    pub usual_median: Option<f64>,
    /// For how many periods after this one the device is [silent](Condition::Silent).
    pub silence: u64,
}
