//! One suite for every kernel that this processor can run, against `core`'s sort.

use core::cell::Cell;
use core::ops::Range;
use std::vec::Vec;
use std::{format, vec};

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::backend::Backend;
use super::driver::{All, Kernel, MAX_PASSES, arrange, narrow};
use super::radix::{SORT_SCRATCH_EXTRA, sort_with_scratch_on};
use super::read_only::{MIN_SCRATCH, select_read_only_on};
use super::select::{Selected, select_pair_on};
use super::sort::sort_on;
use crate::elements::{Element, Error, Integer, Word};

type Random = Xoshiro256PlusPlus;

pub(super) const SHAPES: usize = 15;

pub(super) fn generate<T: Element>(shape: usize, len: usize, random: &mut Random) -> Vec<T> {
    let small = |value: usize| T::from_f64(value as f64 - 40.0);
    let ends = [T::LOWEST, T::HIGHEST, T::from_f64(0.0), T::from_f64(-0.0), T::from_f64(-1.0)];
    let value = |index: usize| match shape {
        0 => Some(bytemuck::must_cast::<_, T>(T::Word::truncate(random.next_u64())))
            .filter(|value| !value.is_nan())
            .unwrap_or_default(),
        1 => small(index),
        2 => small(len - index),
        3 => small(2048),
        4 => small(38 + random.random_range(0..4)),
        5 => small(index.min(len - index)),
        6 => small(index % 64),
        7 => small(index % 2 * 4095),
        8 => T::from_f64(1.0 / random.random_range(-1.0..1.0)),
        9 => ends[random.random_range(0..ends.len())],
        10 => small(if random.random_ratio(1, 300) { random.random_range(0..200) } else { 100 }),
        11 => small(random.random_range(0..100)),
        // Clusters within clusters, whose leading bits are the same.
        12 => {
            let word = (0..4).fold(0, |word, _| word << 16 | random.random_range(0..3u64));
            bytemuck::must_cast(T::Word::truncate(word))
        }
        13 => T::from_f64(if index.is_multiple_of(97) {
            -1e18
        } else {
            1e15 + random.random_range(0.0..1e6)
        }),
        _ => small((0..4).map(|_| random.random_range(0..1024)).sum()),
    };
    (0..len).map(value).collect()
}

/// Calls `check` with data of every shape, at lengths round every threshold, and the same sorted.
pub(super) fn for_each_input<T: Element>(mut check: impl FnMut(&[T], &[T], &mut Random)) {
    let mut random = Random::seed_from_u64(T::TYPE as u64);
    let long = [
        128, 129, 255, 256, 257, 511, 512, 513, 1024, 1025, 1500, 2048, 2049, 5000, 33_000, 90_000,
    ];
    for len in (1..70).chain((70..700).step_by(19)).chain(long) {
        // Very long inputs take turns at the shapes.
        let step = if len > 5000 { 5 } else { 1 };
        for shape in (random.random_range(0..step)..SHAPES).step_by(step) {
            let data = generate::<T>(shape, len, &mut random);
            check(&data, &sorted(&data), &mut random);
        }
    }
}

pub(super) fn sorted<T: Element>(data: &[T]) -> Vec<T> {
    let mut sorted = data.to_vec();
    let by_sign = |a: &T, b: &T| a.to_f64().total_cmp(&b.to_f64());
    sorted.sort_unstable_by(|a, b| {
        a.partial_cmp(b).filter(|order| order.is_ne()).unwrap_or_else(|| by_sign(a, b))
    });
    sorted
}

/// A hash that forgets the order of the values, for a small part of the cost of sorting them.
pub(super) fn contents<T: Element>(values: &[T]) -> u64 {
    let keys: &[T::Key] = bytemuck::must_cast_slice(values);
    let hash = |&key: &T::Key| SplitMix64::seed_from_u64(key.into()).next_u64();
    keys.iter().map(hash).fold(0, u64::wrapping_add)
}

pub(super) fn bits<T: Element>(values: &[T]) -> &[T::Word] {
    bytemuck::must_cast_slice(values)
}

fn sorts<T: Element>() {
    for_each_input::<T>(|data, expected, _| {
        for backend in Backend::all() {
            let mut actual = data.to_vec();
            sort_on(backend, &mut actual).unwrap();
            assert!(bits(&actual) == bits(expected), "{backend:?} on {data:?}");
        }
    });
}

fn selects<T: Element>() {
    for_each_input::<T>(|data, expected, random| {
        let (len, before) = (data.len(), contents(data));
        let many: Vec<_> =
            (0..random.random_range(1..9)).map(|_| random.random_range(0..len)).collect();
        for backend in Backend::all() {
            let pairs = [
                [len / 2; 2],
                [(len - 1) / 2, len / 2],
                [len.saturating_sub(2), len - 1],
                [many[0].saturating_sub(1), many[0]],
                [many[0], len - 1],
                [many[0], many[0].saturating_sub(3)],
            ];
            // Only the vector kernel takes indices that are not neighbours.
            for &pair in &pairs[..if backend.is_scalar() { 4 } else { pairs.len() }] {
                let mut actual = data.to_vec();
                let values = select_pair_on(backend, &mut actual, pair).unwrap();
                assert!(
                    bits(&values) == bits(&pair.map(|index| expected[index])),
                    "{backend:?} {pair:?} of {data:?}"
                );
                assert!(contents(&actual) == before, "{backend:?} lost a value of {data:?}");
            }
        }
        for indices in [&[0, len - 1][..], &many] {
            let mut actual = data.to_vec();
            let selected = Selected::new(&mut actual, &mut indices.to_vec()).unwrap();
            for &index in indices {
                assert!(
                    bits(&[selected.get(index)]) == bits(&[expected[index]]),
                    "{index} of {data:?}"
                );
            }
            assert!(contents(&actual) == before, "lost a value of {data:?}");
        }
    });
}

fn selects_read_only<T: Element>() {
    for_each_input::<T>(|data, expected, random| {
        let len = data.len();
        for scratch_len in [MIN_SCRATCH.min(len), MIN_SCRATCH + random.random_range(0..len), len] {
            let index =
                [0, len / 2, len - 1, random.random_range(0..len)][random.random_range(0..4)];
            let indices = [index, (index + 1).min(len - 1)];
            for backend in Backend::all() {
                let pair = select_read_only_on(
                    backend,
                    data,
                    indices,
                    &mut vec![T::default(); scratch_len],
                )
                .unwrap();
                assert!(
                    bits(&pair) == bits(&indices.map(|index| expected[index])),
                    "{backend:?} {index} with {scratch_len} of {data:?}"
                );
            }
        }
    });
}

macro_rules! suite {
    ($($element:ident),*) => {$(
        mod $element {
            #[test]
            fn sorts() {
                super::sorts::<$element>();
            }
            #[test]
            fn selects() {
                super::selects::<$element>();
            }
            #[test]
            fn selects_read_only() {
                super::selects_read_only::<$element>();
            }
        }
    )*};
}

suite!(i16, u16, i32, u32, i64, u64, f32, f64);

fn sorts_with_scratch<T: Integer<Key = u16>>() {
    for_each_input::<T>(|data, expected, random| {
        // One element too few leaves it to the sort in place.
        let scratch_len = data.len() + SORT_SCRATCH_EXTRA - usize::from(random.random_ratio(1, 8));
        let mut actual = data.to_vec();
        sort_with_scratch_on(Backend::Scalar, &mut actual, &mut vec![T::HIGHEST; scratch_len]);
        assert!(actual == expected, "{data:?}");
    });
}

#[test]
fn short_words_are_sorted_with_scratch() {
    sorts_with_scratch::<i16>();
    sorts_with_scratch::<u16>();
}

fn refuses_nan<T: Element>() {
    let (mut random, infinity) = (Random::seed_from_u64(1), bits(&[T::HIGHEST])[0]);
    let (one, sign) = (T::Word::truncate(1), bits(&[T::from_f64(-0.0)])[0]);
    // The NaNs nearest to each infinity, and those farthest from them.
    for nan in [infinity + one, (infinity + one) | sign, !sign, !sign | sign] {
        for (len, backend) in (1..300)
            .chain([5000, 90_000])
            .flat_map(|len| Backend::all().map(move |backend| (len, backend)))
        {
            let mut data = generate::<T>(len % SHAPES, len, &mut random);
            data[random.random_range(0..len)] = bytemuck::must_cast(nan);
            let (context, before) = (format!("{backend:?} on {len} values"), contents(&data));
            assert_eq!(
                select_read_only_on(backend, &data, [0; 2], &mut data.clone()),
                Err(Error::Nan),
                "{context}"
            );
            assert_eq!(
                select_pair_on(backend, &mut data, [len / 2; 2]),
                Err(Error::Nan),
                "{context}"
            );
            assert_eq!(Selected::new(&mut data, &mut [0]).err(), Some(Error::Nan), "{context}");
            assert_eq!(sort_on(backend, &mut data), Err(Error::Nan), "{context}");
            assert!(contents(&data) == before, "{context}");
        }
    }
}

#[test]
fn nan_is_refused_and_nothing_is_lost() {
    refuses_nan::<f32>();
    refuses_nan::<f64>();
}

/// Splits off only the least or the greatest word, as a kernel would on the worst order, and counts
/// what it reads.
#[derive(Clone, Copy)]
struct WorstPivots<'a> {
    takes_least: bool,
    reads: &'a Cell<usize>,
}

impl Kernel<i32> for WorstPivots<'_> {
    fn leaf_len(self) -> usize {
        1
    }

    fn finish(self, _: &mut [i32], _: Range<usize>) {}

    fn split(self, data: &mut [i32], _: Option<usize>) -> usize {
        self.reads.set(self.reads.get() + data.len());
        let place = if self.takes_least { 0 } else { data.len() - 1 };
        data.select_nth_unstable(place);
        place.max(1)
    }
}

#[test]
fn the_worst_pivots_cost_a_bounded_number_of_passes() {
    for (len, takes_least) in (1..400).chain([20_000]).flat_map(|len| [(len, true), (len, false)]) {
        let data = generate::<i32>(len % SHAPES, len, &mut Random::seed_from_u64(2));
        let (mut whole, mut part, reads) = (data.clone(), data.clone(), &Cell::new(0));
        arrange(WorstPivots { takes_least, reads }, &mut whole, All);
        assert!(whole == sorted(&data));
        // Rounding the count of work down lets short ranges take up to twice their share.
        assert!(reads.replace(0) <= 2 * MAX_PASSES * len);
        narrow(WorstPivots { takes_least, reads }, &mut part, len / 2, 1);
        assert_eq!(part[len / 2], whole[len / 2]);
        assert!(reads.get() <= 2 * MAX_PASSES * len);
    }
}
