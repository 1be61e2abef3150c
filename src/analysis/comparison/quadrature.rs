//! Adaptive quadrature and the greatest value of a function with kinks, without recursion.

use crate::elements::solve::minimise;
use crate::elements::{Error, Result, Sum};

/// The Clenshaw–Curtis nodes on [0, 1] as far as the middle; the rest mirror them. The ends are
/// nodes, so that no kink can hide beyond the outermost one.
const NODES: [f64; 9] = [
    0.0,
    0.009607359798384776,
    0.03806023374435662,
    0.08426519384872735,
    0.14644660940672624,
    0.22221488349019888,
    0.3086582838174551,
    0.40245483899193585,
    0.5,
];
/// Their weights in the rule of 17 nodes.
const FINE: [f64; 9] = [
    0.00196078431372549,
    0.018684351418602807,
    0.03774116577157592,
    0.054452776290945464,
    0.06947823418411654,
    0.08158633214085165,
    0.09073689211824668,
    0.09625693230646282,
    0.09820506291094526,
];
/// The weights of every other one in the rule of 9 nodes.
const COARSE: [f64; 5] = [
    0.007936507936507936,
    0.07310932460800908,
    0.13968253968253969,
    0.1808589293602449,
    0.19682539682539682,
];

/// The error allowed in one panel, as a share of the whole interval's length.
const TOLERANCE: f64 = 1e-11;
/// Panels are at least this many halvings deep, so that the nodes pass near every peak.
const LEAST_DEPTH: u32 = 2;
/// A panel this deep is narrower than the tolerance, so it is accepted whatever the estimates say.
const MOST_DEPTH: u32 = 40;
const MOST_PANELS: usize = 4000;

/// The integral over an interval of a function that is at most a few units in size, and, if
/// `finds_sup`, its greatest value or else zero.
pub(super) fn integrate(
    [start, end]: [f64; 2],
    finds_sup: bool,
    function: impl Fn(f64) -> Result<f64>,
) -> Result<(f64, f64)> {
    let mut integral = Sum::default();
    let first = (start, function(start)?);
    let mut peaks = Peaks { before: first, last: first, sup: 0.0 };
    // The panels are the leaves of a binary tree, walked from left to right.
    let (mut index, mut depth) = (0u64, LEAST_DEPTH);
    for _ in 0..MOST_PANELS {
        let share = libm::scalbn(1.0, -(depth as i32));
        let mut points = [peaks.last; 2 * NODES.len() - 1];
        let offsets =
            NODES.into_iter().chain(NODES.into_iter().rev().skip(1).map(|node| 1.0 - node));
        for (point, offset) in points.iter_mut().zip(offsets).skip(1) {
            let at = (start + (end - start) * share * (index as f64 + offset)).min(end);
            *point = (at, function(at)?);
        }
        let (fine, coarse) = (apply(&FINE, 1, &points), apply(&COARSE, 2, &points));
        if share * (fine - coarse).abs() > TOLERANCE && depth < MOST_DEPTH {
            (index, depth) = (2 * index, depth + 1);
            continue;
        }
        integral.add(share * fine);
        for &point in points.iter().skip(1) {
            peaks.pass(point, finds_sup, &function)?;
        }
        index += 1;
        if index >> depth == 1 {
            peaks.pass(peaks.last, finds_sup, &function)?;
            return Ok((integral.value() * (end - start), peaks.sup));
        }
        let climb = index.trailing_zeros().min(depth - LEAST_DEPTH);
        (index, depth) = (index >> climb, depth - climb);
    }
    Err(Error::NoConvergence)
}

/// A rule's mean of the values, from the weights of its first half.
fn apply(weights: &[f64], stride: usize, points: &[(f64, f64)]) -> f64 {
    let mirrored = weights.iter().chain(weights.iter().rev().skip(1));
    mirrored.zip(points.iter().step_by(stride)).map(|(weight, (_, value))| weight * value).sum()
}

/// Watches (place, value) points go by in order, and climbs each peak that could be the highest.
struct Peaks {
    before: (f64, f64),
    last: (f64, f64),
    sup: f64,
}

impl Peaks {
    fn pass(
        &mut self,
        next: (f64, f64),
        climbs: bool,
        function: &impl Fn(f64) -> Result<f64>,
    ) -> Result<()> {
        let (before, height) = (self.before, self.last.1);
        (self.before, self.last) = (self.last, next);
        if climbs && height >= before.1 && height >= next.1 && 2.0 * height > self.sup {
            self.sup = self.sup.max(height);
            if height > before.1.min(next.1) {
                let tolerance = 1e-9 * (next.0 - before.0);
                let (_, lowest) = minimise((before.0, next.0), tolerance, |at| Ok(-function(at)?))?;
                self.sup = self.sup.max(-lowest);
            }
        }
        Ok(())
    }
}
