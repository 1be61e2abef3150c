//! Whether the family that made the data is the one found.

use std::mem::discriminant;

use midq::models::Family;
use midq::shape::{Identification, Profile};
use midq::summary::{Focus, Summary};
use midq::{Counted, CountedEntry, Distribution, Sorted};

use crate::{Law, Report, Tally, seeded, trials};

fn identify(data: &impl Distribution) -> Identification {
    Profile::of(data).unwrap().identify().unwrap()
}

fn place(found: &Identification, family: Family) -> usize {
    let mut families = found.fits.iter().map(|fit| fit.model.family());
    families.position(|other| discriminant(&other) == discriminant(&family)).unwrap()
}

#[test]
fn each_family_is_found_and_every_fit_covers_the_data() {
    let mut report = Report::default();
    let others = [
        Law::new("uniform", Family::Uniform),
        Law::new("logistic", Family::Logistic),
        Law::new("Laplace", Family::Laplace),
        Law::new("lognormal(1)", Family::Lognormal(1.0)),
        Law::new("Weibull(2)", Family::Weibull(2.0)),
        Law::new("gamma(0.5)", Family::Gamma(0.5)),
        Law::new("beta(2, 3)", Family::Beta(2.0, 3.0)),
    ];
    for law in Law::usual().into_iter().chain(others) {
        for count in [30, 200, 2000] {
            let (random, [mut first, mut suits, mut outlying]) =
                (&mut seeded(count), [Tally::default(); 3]);
            for _ in 0..trials() / 20 {
                let values = law.sample(random, count);
                let found = identify(&Sorted::new(&values).unwrap());
                first.add(place(&found, law.model.family()) == 0);
                suits.add(place(&found, law.model.family()) < found.suitable);
                outlying.add(found.normal_with_outliers.is_some());
                for model in found.fits.map(|fit| fit.model) {
                    let support = [0.0, 1.0].map(|p| model.quantile(p).unwrap());
                    assert!(support[0] < values[0] && values[count - 1] < support[1], "{model:?}");
                }
            }
            let is_right = suits.could_be(0.95, 1.0)
                && outlying.could_be(0.0, if count == 2000 { 0.02 } else { 0.2 })
                && (count < 2000 || first.could_be(0.95, 1.0));
            report.row(is_right, format!("{}, n = {count}: first {first}, suitable {suits}, normal with outliers {outlying}", law.name));
        }
    }
    report.finish();
}

#[test]
fn outliers_beside_a_normal_bulk_are_called_that() {
    let mut report = Report::default();
    let law = Law::normal();
    let cases: [(usize, &[f64], usize); 5] = [
        (40, &[45.0, 50.0, 85.0], 1),
        (200, &[1e6], 1),
        (200, &[-10.0, 50.0], 3),
        (2000, &[50.0], 100),
        (2000, &[-30.0, 38.0, 44.0, 60.0], 5),
    ];
    for (count, outliers, copies) in cases {
        let (random, mut tally) = (&mut seeded(count), Tally::default());
        for _ in 0..trials() / 20 {
            let mut values = law.sample(random, count);
            for outlier in outliers.repeat(copies) {
                values.push(outlier + law.draw(random) - 20.0);
            }
            let bulk = identify(&Sorted::sort(&mut values).unwrap()).normal_with_outliers;
            let reach = 15.0 / (count as f64).sqrt();
            tally.add(bulk.is_some_and(|bulk| {
                (bulk.location() - 20.0).abs() < reach && (bulk.scale() - 3.0).abs() < reach
            }));
        }
        let least = if count < 100 { 0.7 } else { 0.9 };
        report.row(
            tally.could_be(least, 1.0),
            format!("{count} normal, {copies} × {outliers:?}: {tally}"),
        );
    }
    report.finish();
}

#[test]
fn a_summarys_own_error_earns_no_shape_parameter() {
    let mut report = Report::default();
    for law in [
        Law::normal(),
        Law::new("exponential", Family::Exponential),
        Law::new("uniform", Family::Uniform),
    ] {
        let (random, [mut direct, mut tabulated]) = (&mut seeded(3), [Tally::default(); 2]);
        let is_right = |found: Identification| {
            let is_placed = (found.fits[0].model.scale() / 3.0 - 1.0).abs() < 0.05;
            place(&found, law.model.family()) == 0
                && is_placed
                && found.normal_with_outliers.is_none()
        };
        for _ in 0..trials() / 40 {
            let mut summary = Summary::<f64, 128>::new(Focus::Even);
            (0..50_000).for_each(|_| summary.push(law.draw(random)).unwrap());
            direct.add(is_right(identify(&summary)));
            let storage = &mut vec![CountedEntry::default(); summary.counts().count()];
            tabulated.add(is_right(identify(&Counted::new(summary.counts(), storage).unwrap())));
        }
        report.row(
            direct.could_be(0.9, 1.0) && tabulated.could_be(0.9, 1.0),
            format!("{} in 128 knots: first {direct}, and from its counts {tabulated}", law.name),
        );
    }
    report.finish();
}
