//! The life of a device that is never restarted. These are ignored unless asked for.

use midq::summary::Focus;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::oracle::{Owned, Truth, decode, empty, encode, saved};

/// Noise about a level that creeps up, with a count of every reading that it has given.
struct Sensor {
    random: Random,
    level: u16,
    counts: Vec<u64>,
}

impl Sensor {
    fn new() -> Self {
        Self { random: Random::seed_from_u64(1), level: 0, counts: vec![0; 1 << 16] }
    }

    fn feed(&mut self, readings: u64, mut push: impl FnMut(u16)) {
        self.level = (self.level + 97) % 30_000;
        for _ in 0..readings {
            let [a, b, c, ..] = bytemuck::cast::<_, [u16; 4]>(self.random.next_u64());
            let reading = self.level + a / 8 + b / 8 + c / 8;
            self.counts[usize::from(reading)] += 1;
            push(reading);
        }
    }

    /// Checks the summary and its radio payload. Bounds that are true but useless fail too.
    fn check(&self, summary: &Owned<u16>, worst_error: f64) {
        let pairs = (0..=u16::MAX).zip(self.counts.iter().copied()).filter(|pair| pair.1 > 0);
        let truth = Truth::weighted(pairs.collect());
        truth.check(summary);
        truth.check(&decode(&encode(summary, 51), 256));
        let error = summary.cdf_error().unwrap();
        println!("{} values, certified to {:.2}%", summary.count(), 100.0 * error);
        assert!(error < worst_error);
    }
}

#[test]
#[ignore = "takes a minute"]
fn more_pushes_than_32_bits_can_count() {
    let (mut sensor, mut summary) = (Sensor::new(), empty(210, Focus::Even));
    for _ in 0..17 {
        for _ in 0..16 {
            sensor.feed(1 << 24, |reading| summary.push(reading).unwrap());
        }
        sensor.check(&summary, 0.04);
    }
    assert!(summary.count() > 1 << 32);
}

#[test]
#[ignore = "takes half a minute"]
fn a_hundred_thousand_merges() {
    let (mut sensor, mut total) = (Sensor::new(), empty(210, Focus::Even));
    for merges in 1..=100_000 {
        let (mut part, readings) = (empty(82, Focus::Even), sensor.random.random_range(0..400));
        sensor.feed(readings, |reading| part.push(reading).unwrap());
        total.merge(&part).unwrap();
        if merges % 10_000 == 0 {
            sensor.check(&total, 0.04);
        }
    }
}

#[test]
#[ignore = "takes half a minute"]
fn a_hundred_thousand_sleeps_change_nothing() {
    for focus in [Focus::Even, Focus::Tails] {
        let (mut sensor, mut awake, mut slept) =
            (Sensor::new(), empty(82, focus), empty(82, focus));
        for _ in 0..100_000 {
            sensor.feed(100, |reading| awake.push(reading).and(slept.push(reading)).unwrap());
            slept = decode(&saved(&slept), 82);
        }
        assert_eq!(saved(&slept), saved(&awake));
        sensor.check(&slept, if focus == Focus::Even { 0.06 } else { 0.25 });
    }
}
