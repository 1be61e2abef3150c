use midq::Error;
use midq::models::approx::{Exponential, Logistic, Normal};
use midq::models::{Family, Model};

/// Every 997th `f32` in a range of positive numbers, and the last thousand.
fn floats(end: f32) -> impl Iterator<Item = f32> {
    let end = end.to_bits();
    (1..end).step_by(997).chain(end - 1000..end).map(f32::from_bits)
}

macro_rules! worst_errors {
    ($test:ident, $model:ident, cdf: $cdf:expr, loss: $loss:expr, quantile: $quantile:expr) => {
        #[test]
        fn $test() {
            let (rough, exact) = ($model::new(0.0, 1.0).unwrap(), crate::standard(Family::$model));
            for x in floats(f32::INFINITY).flat_map(|x| [x, -x]) {
                let cdf = rough.cdf(x).unwrap();
                assert!((0.0..=1.0).contains(&cdf));
                crate::near(cdf.into(), exact.cdf(x.into()).unwrap(), $cdf);
            }
            for p in floats(1.0) {
                let expected = exact.quantile(f64::from(p)).unwrap();
                crate::near(
                    rough.quantile(p).unwrap().into(),
                    expected,
                    $quantile * expected.abs().max(1.0),
                );
            }
            for p in [0.0, 1.0] {
                assert_eq!(rough.quantile(p).map(f64::from), exact.quantile(f64::from(p)));
            }
            assert_eq!(
                [f32::NEG_INFINITY, f32::INFINITY].map(|x| rough.cdf(x)),
                [Ok(0.0), Ok(1.0)]
            );

            let rough = $model::new(500.0, 70.0).unwrap();
            let exact = Model::new(Family::$model, 500.0, 70.0).unwrap();
            for (a, b) in (0..1000u16).flat_map(|a| (0..1000u16).step_by(37).map(move |b| (a, b))) {
                let expected = midq::loss(&exact, f64::from(a), f64::from(b)).unwrap();
                crate::near(rough.loss(a.into(), b.into()).unwrap().into(), expected, $loss);
            }

            assert_eq!([rough.cdf(f32::NAN), rough.loss(0.0, -f32::NAN)], [Err(Error::Nan); 2]);
            for bad in [-0.1, 1.1, f32::NAN] {
                assert_eq!(rough.quantile(bad), Err(Error::InvalidProbability));
            }
            for (location, scale) in
                [(0.0, 0.0), (0.0, -1.0), (0.0, f32::NAN), (f32::INFINITY, 1.0)]
            {
                assert_eq!($model::new(location, scale), Err(Error::InvalidParameter));
            }
        }
    };
}

worst_errors!(normal, Normal, cdf: 4e-7, loss: 8e-7, quantile: 4e-5);
worst_errors!(logistic, Logistic, cdf: 2e-7, loss: 4e-7, quantile: 5e-7);
worst_errors!(exponential, Exponential, cdf: 2e-7, loss: 4e-7, quantile: 5e-7);
