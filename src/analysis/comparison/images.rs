//! A model's cdf along sorted data, where close neighbours can share most of the work.

use crate::distributions::models::{Family, Model, normal};
use crate::elements::Result;
use crate::order::Backend;

/// The normal cdf is expanded about multiples of this, for a batch that spans less than it.
const SPACING: f64 = 1.0 / 16.0;
/// Further out the series would lose relative precision, and few values lie there.
const LIMIT: f64 = 4.0;
/// By Cramér's bound on Hermite functions, the terms left out come to less than 10⁻¹⁶.
const TERMS: usize = 10;

/// Evaluates a cdf on one batch of ascending values after another.
pub(super) struct Images<'a> {
    model: &'a Model,
    anchor: f64,
    /// Taylor's series of the standard normal cdf about the anchor.
    series: [f64; TERMS],
}

impl<'a> Images<'a> {
    pub(super) fn under(model: &'a Model) -> Self {
        Self { model, anchor: f64::INFINITY, series: [0.0; TERMS] }
    }

    /// Writes the cdf at each of `values`.
    #[inline(never)]
    pub(super) fn write(&mut self, values: &[f64], out: &mut [f64]) -> Result<()> {
        let (location, scale) = (self.model.location(), self.model.scale());
        let standard = move |value: &f64| (value - location) / scale;
        let [first, last] = [values.first(), values.last()].map(|end| end.map_or(0.0, standard));
        let is_dense = -LIMIT < first && last < LIMIT && last - first < SPACING;
        if self.model.family() != Family::Normal || !is_dense {
            return self.model.cdfs(values, out);
        }
        let steps = ((first + last) / 2.0 + LIMIT) / SPACING;
        let anchor = f64::from((steps + 0.5) as i32) * SPACING - LIMIT;
        if anchor != self.anchor {
            (self.anchor, self.series) = (anchor, series_about(anchor));
        }
        let [lower_terms @ .., highest] = self.series;
        Backend::best().vectorize(
            #[inline(always)]
            move || {
                for (image, value) in out.iter_mut().zip(values) {
                    let step = standard(value) - anchor;
                    *image = lower_terms.iter().rfold(highest, |sum, term| sum * step + term);
                }
            },
        );
        Ok(())
    }
}

fn series_about(z: f64) -> [f64; TERMS] {
    let mut series = [normal::tails(z).lower; TERMS];
    // The density's derivatives follow Hermite's recurrence.
    let (mut before, mut derivative) = (0.0, normal::density(z));
    let (mut order, mut factorial) = (0.0, 1.0);
    for term in series.iter_mut().skip(1) {
        *term = derivative / factorial;
        (before, derivative) = (derivative, -z * derivative - order * before);
        (order, factorial) = (order + 1.0, factorial * (order + 2.0));
    }
    series
}

#[cfg(test)]
mod tests {
    use super::{Family, Images, Model};

    #[test]
    fn the_series_agrees_with_the_error_function() {
        let model = Model::new(Family::Normal, 100.0, 512.0).unwrap();
        let (mut images, mut out) = (Images::under(&model), [0.0; 32]);
        for first in -3000..3000 {
            let values: [f64; 32] = core::array::from_fn(|step| f64::from(first) + step as f64);
            images.write(&values, &mut out).unwrap();
            for (value, image) in values.into_iter().zip(out) {
                let expected =
                    libm::erfc((100.0 - value) / 512.0 / core::f64::consts::SQRT_2) / 2.0;
                let error = (image - expected).abs();
                assert!(error <= 5e-16 && error <= 1e-12 * expected, "{value} {error:e}");
                assert!(value != 100.0 || image == 0.5);
            }
        }
    }
}
