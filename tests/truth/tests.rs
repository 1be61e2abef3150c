//! How often tests reject what is true, and what is false.

use midq::comparison::two_sample_test;
use midq::models::Family;
use midq::shape::normality_test;
use midq::{Error, Sorted};
use rand::RngExt;

use crate::{Law, Random, Report, Tally, seeded, trials};

/// How many of the p-values are at most 5%, and at most 1%.
fn rejections(mut p_value: impl FnMut(&mut Random) -> Option<f64>) -> [Tally; 2] {
    let (random, mut tallies) = (&mut seeded(1), [Tally::default(); 2]);
    for p in (0..trials()).filter_map(|_| p_value(random)) {
        assert!((0.0..=1.0).contains(&p));
        tallies[0].add(p <= 0.05);
        tallies[1].add(p <= 0.01);
    }
    tallies
}

fn normality(law: Law, count: usize) -> [Tally; 2] {
    rejections(|random| match normality_test(&Sorted::new(&law.sample(random, count)).unwrap()) {
        Err(Error::TooFewValues | Error::AllTied) if law.is_rounded => None,
        p => Some(p.unwrap()),
    })
}

#[test]
fn the_normality_test() {
    let mut report = Report::default();
    let [normal, skewed, cauchy, fine, coarse] = Law::usual();
    for law in [normal, fine, Law::rounded("counts, σ = 1", 1.0), coarse] {
        for count in [5, 10, 30, 200, 3000] {
            let [five, one] = normality(law, count);
            let least = if law.is_rounded { 0.0 } else { 0.045 };
            let is_right =
                five.answered == 0 || five.could_be(least, 0.06) && one.could_be(0.0, 0.015);
            report.row(
                is_right,
                format!(
                    "{}, n = {count}: not normal {five}, at 1% {one} of {}",
                    law.name, five.answered
                ),
            );
        }
    }
    let rounded_skew = Law { name: "exponential counts", is_rounded: true, ..skewed };
    let (uniform, laplace) =
        (Law::new("uniform", Family::Uniform), Law::new("Laplace", Family::Laplace));
    for (law, count) in
        [(skewed, 30), (cauchy, 30), (uniform, 100), (laplace, 200), (rounded_skew, 80)]
    {
        let [five, _] = normality(law, count);
        report
            .row(five.could_be(0.9, 1.0), format!("{}, n = {count}: not normal {five}", law.name));
    }
    report.finish();
}

/// The rejections by the test of a shift, and by the test of any difference.
fn two_samples(counts: [usize; 2], draw: impl Fn(&mut Random, usize) -> f64) -> [[Tally; 2]; 2] {
    let test = |random: &mut Random| {
        let [mut first, mut second] =
            [0, 1].map(|side| Vec::from_iter((0..counts[side]).map(|_| draw(random, side))));
        two_sample_test(&Sorted::sort(&mut first).unwrap(), &Sorted::sort(&mut second).unwrap())
            .unwrap()
    };
    [
        rejections(|random| Some(test(random).shift.two_sided)),
        rejections(|random| Some(test(random).any_difference)),
    ]
}

#[test]
fn the_two_sample_tests() {
    let mut report = Report::default();
    let [normal, _, _, _, coarse] = Law::usual();
    let rare = |random: &mut Random| f64::from(random.random_bool(0.01));
    type Draw<'a> = &'a dyn Fn(&mut Random) -> f64;
    let draws: [(&str, Draw); 4] = [
        (normal.name, &|random| normal.draw(random)),
        (coarse.name, &|random| coarse.draw(random)),
        ("1% ones", &rare),
        ("1% not zero", &|random| rare(random) * random.random::<f64>()),
    ];
    for (name, draw) in draws {
        for counts in [[4, 4], [10, 10], [300, 5], [300, 200]] {
            let [shift, any] = two_samples(counts, |random, _| draw(random));
            let least = if counts == [300, 200] && !name.starts_with('1') { 0.045 } else { 0.0 };
            let is_right = shift[0].could_be(least, 0.055)
                && shift[1].could_be(0.0, 0.012)
                && any[0].could_be(0.0, 0.055)
                && any[1].could_be(0.0, 0.012);
            report.row(
                is_right,
                format!(
                    "{name}, n = {counts:?}: shift {}, at 1% {}; any difference {}, at 1% {}",
                    shift[0], shift[1], any[0], any[1]
                ),
            );
        }
    }
    let [[moved, _], _] =
        two_samples([30, 30], |random, side| normal.draw(random) + 3.0 * side as f64);
    report.row(moved.could_be(0.95, 1.0), format!("a shift of σ, n = 30: {moved}"));
    let [_, [wider, _]] =
        two_samples([100, 100], |random, side| (normal.draw(random) - 20.0) * [1.0, 3.0][side]);
    report.row(wider.could_be(0.95, 1.0), format!("three times the spread, n = 100: {wider}"));
    report.finish();
}
