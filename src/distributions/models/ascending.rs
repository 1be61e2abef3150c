//! A model's cdf along sorted data, where neighbours can share most of the work.

use super::{Family, Model, normal, polynomial};
use crate::elements::Result;
use crate::order::Backend;

/// The normal cdf is expanded about multiples of this.
const SPACING: f64 = 0.125;
/// Further out the series would lose relative precision, and few values lie there.
const LIMIT: f64 = 4.0;
/// By Cramér's bound on Hermite functions, the terms left out come to less than 10⁻¹⁶.
const TERMS: usize = 10;

/// Evaluates a cdf on one batch of ascending values after another.
pub(crate) struct AscendingCdf<'a> {
    model: &'a Model,
    anchor: f64,
    /// Taylor's series of the normal cdf about the anchor.
    series: [f64; TERMS],
}

impl<'a> AscendingCdf<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, anchor: f64::NEG_INFINITY, series: [0.0; TERMS] }
    }

    /// Writes the cdf at each of `values`, none of which is NaN.
    #[inline(never)]
    pub fn fill(&mut self, values: &[f64], out: &mut [f64]) -> Result<()> {
        if self.model.standard.base().family != Family::Normal {
            return self.model.cdfs(values, out);
        }
        Backend::best().vectorize(
            #[inline(always)]
            || self.fill_by_series(values, out),
        );
        Ok(())
    }

    #[inline(always)]
    fn fill_by_series(&mut self, values: &[f64], mut out: &mut [f64]) {
        let model = *self.model;
        out.iter_mut().zip(values).for_each(|(slot, &y)| *slot = model.standardise_number(y));
        if model.family() != Family::Normal {
            out.iter_mut().for_each(|x| *x = model.standard.lower_to_base(*x));
        }
        while let (Some(&first), Some(&last)) = (out.first(), out.last()) {
            if first.abs() > LIMIT {
                out.split_off_first_mut().into_iter().for_each(|z| *z = normal::tails(*z).lower);
                continue;
            }
            if first >= self.anchor + SPACING / 2.0 {
                self.expand_near(first);
            }
            let Self { anchor, series, .. } = *self;
            let is_near = |z: &f64| *z < anchor + SPACING / 2.0;
            let count = if is_near(&last) { out.len() } else { out.partition_point(is_near) };
            for z in out.split_off_mut(..count.max(1)).unwrap_or_default() {
                *z = polynomial(*z - anchor, &series);
            }
        }
    }

    #[inline(never)]
    fn expand_near(&mut self, z: f64) {
        let anchor = f64::from(((z + LIMIT) / SPACING + 0.5) as i32) * SPACING - LIMIT;
        let [constant, rest @ ..] = &mut self.series;
        (self.anchor, *constant) = (anchor, normal::tails(anchor).lower);
        // The density's derivatives follow Hermite's recurrence.
        let (mut before, mut derivative) = (0.0, normal::density(anchor));
        let (mut order, mut factorial) = (0.0, 1.0);
        for term in rest {
            *term = derivative / factorial;
            (before, derivative) = (derivative, -anchor * derivative - order * before);
            (order, factorial) = (order + 1.0, factorial * (order + 2.0));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{AscendingCdf, Family, Model};

    #[test]
    fn the_series_agrees_with_the_error_function() {
        for family in [Family::Normal, Family::Lognormal(0.5)] {
            let model = Model::standard(family).unwrap();
            let mut cdf = AscendingCdf::new(&model);
            for batch in -400..400 {
                let values: [f64; 20] =
                    core::array::from_fn(|step| f64::from(20 * batch + step as i32) / 1024.0);
                let mut out = [0.0; 20];
                cdf.fill(&values, &mut out).unwrap();
                for (value, share) in values.into_iter().zip(out) {
                    let expected = model.cdf(value).unwrap();
                    let error = (share - expected).abs();
                    assert!(error <= 4e-16 && error <= 1e-12 * expected, "{value} {error:e}");
                }
            }
        }
    }
}
