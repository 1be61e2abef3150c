//! Any periods in a rolling summary, against a list of what each has counted.

use arbitrary::{Result, Unstructured};
use midq::summary::{Focus, RollingIn, Slot, min_period_bytes};
use midq::{Element, Error};

use crate::oracle::Truth;
use crate::values::{stretch, value};

pub fn check<T: Element>(input: &mut Unstructured) -> Result<()> {
    let (capacity, periods) = (input.int_in_range(8..=40)?, input.int_in_range(1..=12)?);
    let bytes = periods * (min_period_bytes::<T>() + usize::from(input.arbitrary::<u8>()? / 4));
    let slots = [(); 2].map(|()| vec![Slot::EMPTY; capacity]);
    let focus = *input.choose(&[Focus::Even, Focus::Tails])?;
    let mut rolling =
        RollingIn::<T, _, _>::with_storage(slots, vec![0u8; bytes], periods, focus).unwrap();
    let mut ended = Vec::new();
    while !input.is_empty() && ended.len() < 40 {
        let weight = if input.ratio(1, 4)? { 1u64 << input.int_in_range(0..=60)? } else { 0 };
        let mut pairs: Vec<_> = stretch(input, 200)?.into_iter().map(|value| (value, 1)).collect();
        pairs.push((value(input)?, weight));
        pairs.retain(|&(value, count)| {
            count > 0 && rolling.current_mut().push_count(value, count).is_ok()
        });
        match rolling.end_period() {
            Ok(()) => ended.push(pairs),
            Err(error) => {
                assert!(matches!(error, Error::Overflow | Error::BufferTooSmall), "{error}");
                rolling.current_mut().reset();
            }
        }
        Truth::weighted(ended[ended.len().saturating_sub(periods)..].concat())
            .check(rolling.total());
    }
    Ok(())
}
