//! Local minima of functions that are neither smooth nor convex, starting from the origin.

use crate::elements::solve::minimise;
use crate::elements::{Error, Result};

/// The most evaluations that a search makes.
const MAX_EVALUATIONS: u32 = 2000;
/// The size of the first step, in coordinates whose natural unit is 1.
const FIRST_STEP: f64 = 0.25;
/// How closely the minimum is located.
const TOLERANCE: f64 = 1e-7;
/// How often the step may double in search of a rise.
const MOST_DOUBLINGS: usize = 40;

/// Walks downhill with doubling steps until the function stops falling, then uses golden section.
pub(super) fn along_line(mut function: impl FnMut(f64) -> Result<f64>) -> Result<f64> {
    let (mut behind, mut best) = ((0.0, function(0.0)?), (FIRST_STEP, function(FIRST_STEP)?));
    if best.1 >= behind.1 {
        (behind, best) = (best, behind);
    }
    for _ in 0..MOST_DOUBLINGS {
        let place = best.0 + 2.0 * (best.0 - behind.0);
        let ahead = (place, function(place)?);
        if ahead.1 >= best.1 {
            let found = minimise((behind.0, ahead.0), TOLERANCE, function)?;
            return Ok(if found.1 < best.1 { found.0 } else { best.0 });
        }
        (behind, best) = (best, ahead);
    }
    Err(Error::NoConvergence)
}

#[derive(Clone, Copy, Default)]
struct Corner {
    place: [f64; 2],
    value: f64,
}

/// Nelder and Mead's method.
pub(super) fn in_plane(mut function: impl FnMut([f64; 2]) -> Result<f64>) -> Result<[f64; 2]> {
    let mut evaluations = 0;
    let mut visit = |place| {
        evaluations += 1;
        Error::NoConvergence.unless(evaluations <= MAX_EVALUATIONS)?;
        Ok(Corner { place, value: function(place)? })
    };
    let toward = |[x, y]: [f64; 2], [to_x, to_y]: [f64; 2], share: f64| {
        [x + share * (to_x - x), y + share * (to_y - y)]
    };
    let (mut best, mut middle, mut worst) =
        (visit([0.0, 0.0])?, visit([FIRST_STEP, 0.0])?, visit([0.0, FIRST_STEP])?);
    loop {
        order(&mut best, &mut middle);
        order(&mut middle, &mut worst);
        order(&mut best, &mut middle);
        let [x, y] = best.place;
        let is_close =
            |Corner { place, .. }| (place[0] - x).abs() + (place[1] - y).abs() <= TOLERANCE;
        if is_close(middle) && is_close(worst) {
            return Ok(best.place);
        }
        let centre = toward(best.place, middle.place, 0.5);
        let reflected = visit(toward(centre, worst.place, -1.0))?;
        if reflected.value < best.value {
            let expanded = visit(toward(centre, worst.place, -2.0))?;
            worst = if expanded.value < reflected.value { expanded } else { reflected };
        } else if reflected.value < middle.value {
            worst = reflected;
        } else {
            let nearer = if reflected.value < worst.value { reflected } else { worst };
            let contracted = visit(toward(centre, nearer.place, 0.5))?;
            if contracted.value < nearer.value {
                worst = contracted;
            } else {
                (middle, worst) = (visit(centre)?, visit(toward(best.place, worst.place, 0.5))?);
            }
        }
    }
}

fn order(lower: &mut Corner, higher: &mut Corner) {
    if higher.value < lower.value {
        core::mem::swap(lower, higher);
    }
}
