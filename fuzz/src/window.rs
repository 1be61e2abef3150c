//! Any sequence of operations on a window, against a sorted copy of the latest readings.

use arbitrary::{Result, Unstructured};
use midq::window::{MedianFilter, Window, scratch_len, slots};
use midq::{Element, Method, Ranked, Sorted};

use crate::values::{method, probability, sorted, stretch};

/// Keeps each input quick.
const MOST_READINGS: usize = 20_000;
/// How many places of a filter's output are checked.
const PLACES: usize = 8;

pub fn check<T: Element>(input: &mut Unstructured) -> Result<()> {
    let width = 1 + (input.int_in_range(0..=8191usize)? >> input.int_in_range(0..=12)?);
    let mut window = Window::with_storage(width, vec![T::HIGHEST; slots(width)]).unwrap();
    let (mut seen, mut readings) = (Vec::new(), 0);
    let latest = |seen: &[T]| sorted(&seen[seen.len().saturating_sub(width)..]);
    while !input.is_empty() && readings < MOST_READINGS {
        let (p, method) = (probability(input)?, method(input)?);
        let quantile = |seen: &[T], p: f64, method| Sorted::new(&latest(seen))?.quantile(p, method);
        let (start, mut data) = (seen.len(), stretch::<T>(input, 3 * width as u32 + 40)?);
        for _ in 0..input.int_in_range(0..=2)? {
            data.extend(stretch::<T>(input, 200)?);
        }
        if let Some(&nan) = data.last().filter(|last| last.is_nan()) {
            // A sensor that stays dead.
            data.resize(data.len() + input.int_in_range(0..=2 * width)?, nan);
        }
        check_median_filter::<T, 3>(&data);
        check_median_filter::<T, 12>(&data);
        seen.extend(&data);
        readings += data.len() + width / 2;
        let check_places = |out: &[f64], gaps: usize, p, method| {
            assert_eq!(count_nans(out), gaps);
            for (at, &answer) in out.iter().enumerate().rev().step_by(out.len() / PLACES + 1) {
                let expected = quantile(&seen[..=start + at], p, method).ok();
                assert_eq!((!answer.is_nan()).then_some(answer), expected);
            }
        };
        let scratch = &mut vec![u64::MAX; scratch_len(width) * input.int_in_range(0..=2)? / 2];
        match input.int_in_range(0..=6)? {
            0 | 1 => data.iter().for_each(|&value| window.push(value)),
            2 => {
                let push = |&value: &T| window.push_left_median(value).map_or(f64::NAN, T::to_f64);
                let medians: Vec<_> = data.iter().map(push).collect();
                check_places(&medians, count_nans(&medians), 0.5, Method::Left);
            }
            3 | 4 => {
                let mut out = vec![0.0; data.len()];
                let gaps = window.filter_with_scratch(&data, p, method, scratch, &mut out).unwrap();
                check_places(&out, gaps, p, method);
            }
            5 => {
                let method = if method.picks_element() { method } else { Method::Left };
                let gaps =
                    window.filter_in_place_with_scratch(&mut data, p, method, scratch).unwrap();
                check_places(&data.into_iter().map(T::to_f64).collect::<Vec<_>>(), gaps, p, method);
            }
            _ => {
                window.reset();
                seen.clear();
            }
        }
        let view = window.view();
        assert!((0..).map_while(|index| view.value_at(index)).eq(latest(&seen)));
        assert_eq!(window.quantile(p, method), quantile(&seen, p, method));
        assert_eq!(window.median(), quantile(&seen, 0.5, Method::Linear));
    }
    Ok(())
}

fn check_median_filter<T: Element, const WIDTH: usize>(data: &[T]) {
    let (mut filter, mut taken) = (MedianFilter::<T, WIDTH>::new(), Vec::new());
    for &value in data.iter().take(10 * WIDTH) {
        taken.extend((!value.is_nan()).then_some(value));
        let latest = sorted(&taken[taken.len().saturating_sub(WIDTH)..]);
        let expected = (!value.is_nan()).then(|| latest[(latest.len() - 1) / 2]);
        assert_eq!(filter.push(value).ok(), expected);
    }
}

fn count_nans(answers: &[f64]) -> usize {
    answers.iter().filter(|answer| answer.is_nan()).count()
}
