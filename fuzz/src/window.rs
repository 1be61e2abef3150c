//! Any sequence of operations on a window, against a sorted copy of the latest readings.

use arbitrary::{Result, Unstructured};
use midq::window::{Window, slots};
use midq::{Element, Method, Ranked, Sorted};

use crate::values::{method, probability, sorted, stretch};

/// Keeps each input quick.
const MOST_READINGS: usize = 12_000;
/// How many places of a filter's output are checked.
const PLACES: usize = 8;

pub fn check<T: Element>(input: &mut Unstructured) -> Result<()> {
    let width = 1 + (input.int_in_range(0..=4095usize)? >> input.int_in_range(0..=11)?);
    let mut window = Window::with_storage(width, vec![T::HIGHEST; slots(width)]).unwrap();
    let (mut seen, mut readings) = (Vec::new(), 0);
    let latest = |seen: &[T]| sorted(&seen[seen.len().saturating_sub(width)..]);
    while !input.is_empty() && readings < MOST_READINGS {
        let (p, method) = (probability(input)?, method(input)?);
        let quantile = |seen: &[T], method| Sorted::new(&latest(seen))?.quantile(p, method);
        let (start, mut data) = (seen.len(), stretch::<T>(input, 3 * width as u32 + 40)?);
        for _ in 0..input.int_in_range(0..=2)? {
            data.extend(stretch::<T>(input, 200)?);
        }
        seen.extend(&data);
        readings += data.len() + width / 2;
        let check_places = |out: &[f64], gaps: usize, method| {
            assert_eq!(out.iter().filter(|answer| answer.is_nan()).count(), gaps);
            for (at, &answer) in out.iter().enumerate().rev().step_by(out.len() / PLACES + 1) {
                let expected = quantile(&seen[..=start + at], method).ok();
                assert_eq!((!answer.is_nan()).then_some(answer), expected);
            }
        };
        match input.int_in_range(0..=6)? {
            0..=2 => data.iter().for_each(|&value| window.push(value)),
            3 | 4 => {
                let mut out = vec![0.0; data.len()];
                let gaps = window.filter(&data, p, method, &mut out).unwrap();
                check_places(&out, gaps, method);
            }
            5 => {
                let method = if method.picks_element() { method } else { Method::Left };
                let gaps = window.filter_in_place(&mut data, p, method).unwrap();
                check_places(&data.into_iter().map(T::to_f64).collect::<Vec<_>>(), gaps, method);
            }
            _ => {
                window.reset();
                seen.clear();
            }
        }
        let view = window.view();
        assert!((0..).map_while(|index| view.value_at(index)).eq(latest(&seen)));
        assert_eq!(window.quantile(p, method), quantile(&seen, method));
    }
    Ok(())
}
