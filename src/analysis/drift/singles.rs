//! Double-precision readings as single precision would hold them.

use core::iter;

use crate::streams::{Certified, Knot};

/// `f64` readings, each rounded to the nearest `f32`, to compare with readings that are held so.
///
/// Widening the `f32` side instead would move every reading: 0.1 as an `f32` is 0.10000000149.
///
/// ```
/// use midq::Sorted;
/// use midq::drift::{Singles, kolmogorov_smirnov};
///
/// let (device, log) = (Sorted::new(&[0.1f32, 0.1, 0.3])?, Sorted::new(&[0.1f64, 0.1, 0.3])?);
/// assert_eq!(kolmogorov_smirnov(&device, &Singles(&log))?.distance.upper, 0.0);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Singles<'a, C: ?Sized>(pub &'a C);

impl<C: Certified<Observation = f64> + ?Sized> Certified for Singles<'_, C> {
    type Observation = f32;

    fn observations(&self) -> u64 {
        self.0.observations()
    }

    fn knots(&self) -> impl Iterator<Item = Knot<f32>> + Clone {
        let (mut knots, mut passed) = (self.0.knots().peekable(), 0);
        iter::from_fn(move || {
            let Knot { value, below, mut through } = knots.next()?;
            let value = value as f32;
            while knots.peek().is_some_and(|next| next.value as f32 == value) {
                through = knots.next()?.through;
            }
            // Any reading between these knots and their neighbours may round to the same value.
            let most = knots.peek().map_or(*through.end(), |next| *next.below.end());
            let below = core::mem::replace(&mut passed, *through.start())..=*below.end();
            Some(Knot { value, below, through: passed..=most })
        })
    }
}
