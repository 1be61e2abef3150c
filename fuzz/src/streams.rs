//! Any sequence of operations on two summaries, against a list of all that each has counted.

use arbitrary::{Result, Unstructured};
use midq::summary::{Focus, inspect, max_encoded_len};
use midq::{Element, Error, MAX_COUNT, drift};

use crate::oracle::{Owned, Truth, decode, empty, saved};
use crate::values::{stretch, value};

/// Keeps each input quick.
const MOST_PAIRS: usize = 4000;

/// Checks the summary, the window or the rolling summary, as the first byte says.
pub fn check(bytes: &[u8]) {
    use crate::periods::check as check_periods;
    use crate::window::check as check_window;
    let [choice, rest @ ..] = bytes else { return };
    let input = &mut Unstructured::new(rest);
    let _ = match choice / 8 % 3 {
        0 => crate::for_type!(choice, check_window(input)),
        2 if *choice >= 128 => crate::for_type!(choice, check_periods(input)),
        _ => crate::for_type!(choice, check_summaries(input)),
    };
}

#[derive(Clone)]
struct Modelled<T: Element> {
    summary: Owned<T>,
    slots: usize,
    pairs: Vec<(T, u64)>,
    /// Whether nothing but its own capacity can have made it approximate.
    is_whole: bool,
}

impl<T: Element> Modelled<T> {
    fn new(input: &mut Unstructured) -> Result<Self> {
        let slots = 8 + usize::from(input.arbitrary::<u8>()? >> input.int_in_range(0..=4)?);
        let summary = empty(slots, *input.choose(&[Focus::Even, Focus::Tails])?);
        Ok(Self { summary, slots, pairs: Vec::new(), is_whole: true })
    }

    fn check(&self) -> Truth<T> {
        let truth = Truth::weighted(self.pairs.clone());
        truth.check(&self.summary);
        // Capacity halves gradually, on the way to a count of 2³¹.
        let room = if truth.count() < 1 << 30 { self.slots } else { self.slots / 2 };
        assert!(self.summary.is_exact() || !self.is_whole || truth.distinct() > room);
        truth
    }

    /// What adding these pairs must return. If that is success, they are added to the model.
    fn admit(&mut self, pairs: &[(T, u64)]) -> midq::Result<()> {
        let total = |pairs: &[(T, u64)]| pairs.iter().map(|pair| u128::from(pair.1)).sum::<u128>();
        if pairs.iter().any(|pair| pair.0.is_nan()) {
            return Err(Error::Nan);
        }
        if u128::from(self.summary.count()) + total(pairs) > MAX_COUNT.into() {
            return Err(Error::Overflow);
        }
        self.pairs.extend(pairs.iter().filter(|pair| pair.1 > 0));
        Ok(())
    }

    fn extend(&mut self, values: &[T]) {
        let expected = self.admit(&values.iter().map(|&value| (value, 1)).collect::<Vec<_>>());
        let mut restored = decode::<T>(&saved(&self.summary), self.slots);
        assert_eq!(self.summary.extend(values), expected);
        if expected.is_ok() {
            values.iter().for_each(|&value| restored.push(value).unwrap());
            assert_eq!(saved(&restored), saved(&self.summary), "pushing after a restore differs");
        }
    }

    fn merge(&mut self, other: &Self) {
        let expected = self.admit(&other.pairs);
        let mut direct = self.summary.clone();
        assert_eq!(self.summary.merge(&other.summary), expected);
        assert_eq!(direct.merge_payload(&saved(&other.summary)), expected);
        assert_eq!(saved(&direct), saved(&self.summary));
        self.is_whole &= other.summary.is_exact();
    }

    fn send(&mut self, budget: usize) {
        assert!(self.summary.encoded_len() <= max_encoded_len::<T>(self.slots));
        let mut bytes = vec![0xA5; budget];
        let Ok(written) = self.summary.encode(&mut bytes) else {
            return assert!(budget < 64 && bytes.iter().all(|&byte| byte == 0xA5));
        };
        let info = inspect(&bytes[..written]).unwrap();
        assert_eq!(info.is_lossless, budget >= self.summary.encoded_len());
        self.slots = self.slots.max(info.capacity);
        self.summary = decode(&bytes[..written], self.slots);
        self.is_whole &= self.summary.is_exact();
    }
}

fn check_summaries<T: Element>(input: &mut Unstructured) -> Result<()> {
    let [mut one, mut other] = [Modelled::<T>::new(input)?, Modelled::new(input)?];
    while !input.is_empty() && one.pairs.len() < MOST_PAIRS {
        match input.int_in_range(0..=9)? {
            0 => (one, other) = (other, one),
            1 => one.merge(&other),
            2 => one.merge(&one.clone()),
            3 => one.send(usize::from(input.arbitrary::<u8>()?) << input.int_in_range(0..=2)?),
            4 | 5 => {
                let (value, power) = (value(input)?, 1u64 << input.int_in_range(0..=61)?);
                let count = power.saturating_sub(input.arbitrary::<u8>()?.into());
                let expected = one.admit(&[(value, count)]);
                assert_eq!(one.summary.push_count(value, count), expected);
            }
            _ => one.extend(&stretch(input, 1000)?),
        }
    }
    let (before, after) = (one.check(), other.check());
    if let Ok(distance) = drift::kolmogorov_smirnov(&one.summary, &other.summary) {
        let cdf = |truth: &Truth<T>, at: T| truth.through(at) as f64 / truth.count() as f64;
        let everywhere = one.pairs.iter().chain(&other.pairs);
        let gaps = everywhere.map(|&(at, _)| (cdf(&before, at) - cdf(&after, at)).abs());
        let (truth, bounds) = (gaps.fold(0.0, f64::max), distance.distance);
        assert!(
            bounds.lower - 1e-15 <= truth && truth <= bounds.upper + 1e-15,
            "{truth}: {bounds:?}"
        );
    }
    Ok(())
}
