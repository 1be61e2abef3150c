//! One suite for every kernel that this processor can run, against `core`'s sort.

use core::cell::Cell;
use core::ops::Range;
use std::vec::Vec;
use std::{format, vec};

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::quicksort::{All, Kernel, MAX_PASSES, arrange, partition_down};
use super::scalar::median_of_five;
use super::{
    MIN_SCRATCH, SORT_SCRATCH_EXTRA, Selected, Source, for_each_kernel, kernel_name, select_pair,
    select_with_ties, sort, sort_with_scratch,
};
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
        for_each_kernel(|| {
            let mut actual = data.to_vec();
            sort(&mut actual).unwrap();
            assert!(bits(&actual) == bits(expected), "{} on {data:?}", kernel_name());
        });
    });
}

/// Checks the order statistics at `index` and after it, alone and as a pair.
pub(super) fn check_pairs<T: Element>(source: &mut Source<T>, index: usize, expected: &[T]) {
    for pair in [[index, (index + 1).min(expected.len() - 1)], [index; 2]] {
        let values = select_pair(source, pair).unwrap();
        let is_right = bits(&values) == bits(&pair.map(|index| expected[index]));
        assert!(is_right, "{} at {pair:?} of {:?}", kernel_name(), source.data());
    }
}

/// Checks the runs of the value at `index` and of those on both sides of it.
pub(super) fn check_ties<T: Element>(source: &mut Source<T>, index: usize, expected: &[T]) {
    let start_of = |at: usize| expected.partition_point(|&value| value < expected[at]);
    let end_of = |at: usize| expected.partition_point(|&value| value <= expected[at]);
    let (start, end) = (start_of(index), end_of(index));
    let (previous, next) = (start.checked_sub(1), Some(end).filter(|&end| end < expected.len()));
    let found = select_with_ties(source, index).unwrap();
    let is_right = found.bounds
        == [previous.map_or(0, start_of), start, end, next.map_or(end, end_of)]
        && bits(&[found.value]) == bits(&[expected[index]])
        && previous.is_none_or(|at| found.previous == expected[at])
        && next.is_none_or(|at| found.next == expected[at]);
    assert!(is_right, "{} at {index} of {:?}", kernel_name(), source.data());
}

/// The ends, the middle, a place near an end and any other.
fn some_indices(len: usize, random: &mut Random) -> [usize; 5] {
    let near = random.random_range(0..len.min(10));
    let near = if random.random() { near } else { len - 1 - near };
    [0, len - 1, (len - 1) / 2, near, random.random_range(0..len)]
}

fn selects<T: Element>() {
    for_each_input::<T>(|data, expected, random| {
        let (len, before) = (data.len(), contents(data));
        let count = random.random_range(1..=16);
        let many: Vec<_> = (0..count).map(|_| random.random_range(0..len)).collect();
        let indices = some_indices(len, random);
        for_each_kernel(|| {
            let on_a_copy = |check: &dyn Fn(&mut [T])| {
                let mut copy = data.to_vec();
                check(&mut copy);
                assert!(contents(&copy) == before, "{} lost a value of {data:?}", kernel_name());
            };
            for index in indices {
                on_a_copy(&|copy| check_pairs(&mut Source::InPlace(copy), index, expected));
            }
            on_a_copy(&|copy| check_ties(&mut Source::InPlace(copy), indices[len % 5], expected));
            on_a_copy(&|copy| {
                let selected = Selected::new(copy, &mut many.clone()).unwrap();
                let actual: Vec<_> = many.iter().map(|&at| selected.get(at).unwrap()).collect();
                let wanted: Vec<_> = many.iter().map(|&at| expected[at]).collect();
                assert!(bits(&actual) == bits(&wanted), "{} on {data:?}", kernel_name());
            });
        });
    });
}

fn selects_read_only<T: Element>() {
    for_each_input::<T>(|data, expected, random| {
        let len = data.len();
        for scratch_len in [MIN_SCRATCH.min(len), MIN_SCRATCH + random.random_range(0..len), len] {
            let index = some_indices(len, random)[random.random_range(0..5)];
            let scratch = &mut vec![T::default(); scratch_len];
            for_each_kernel(|| {
                check_pairs(&mut Source::ReadOnly(data, scratch), index, expected);
                check_ties(&mut Source::ReadOnly(data, scratch), index, expected);
            });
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
        for_each_kernel(|| {
            let mut actual = data.to_vec();
            sort_with_scratch(&mut actual, &mut vec![T::HIGHEST; scratch_len]);
            assert!(actual == expected, "{} on {data:?}", kernel_name());
        });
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
        for len in (1..300).chain([700, 1500, 5000, 90_000]) {
            let mut data = generate::<T>(len % SHAPES, len, &mut random);
            data[random.random_range(0..len)] = bytemuck::must_cast(nan);
            let indices = some_indices(len, &mut random);
            for_each_kernel(|| {
                let context = format!("{} on {len} values", kernel_name());
                let refuses = |call: &dyn Fn(&mut [T]) -> Option<Error>| {
                    let mut copy = data.clone();
                    assert_eq!(call(&mut copy), Some(Error::Nan), "{context}");
                    assert!(contents(&copy) == contents(&data), "{context}");
                };
                for index in indices {
                    let (pair, scratch) = ([index; 2], || data.clone());
                    refuses(&|it| {
                        select_pair(&mut Source::ReadOnly(it, &mut scratch()), pair).err()
                    });
                    refuses(&|it| select_pair(&mut Source::InPlace(it), pair).err());
                    refuses(&|it| select_with_ties(&mut Source::InPlace(it), index).err());
                }
                refuses(&|it| Selected::new(it, &mut [0]).err());
                refuses(&|it| sort(it).err());
            });
        }
    }
}

#[test]
fn five_values_have_the_median_that_sorting_gives() {
    fn check<T: Element>(choices: [T; 6]) {
        for code in 0..6usize.pow(5) {
            let five = [0, 1, 2, 3, 4].map(|place| choices[code / 6usize.pow(place) % 6]);
            let has_nan = five.iter().any(|value| value.is_nan());
            let expected = if has_nan { Err(Error::Nan) } else { Ok(bits(&sorted(&five))[2]) };
            assert_eq!(median_of_five(&five).map(|value| bits(&[value])[0]), expected, "{five:?}");
        }
    }
    check([i16::MIN, -1, 0, 1, 2, i16::MAX]);
    check([0, 1, 2, 1 << 31, u32::MAX - 1, u32::MAX]);
    check([f32::NEG_INFINITY, -2.0, -1.0, -0.0, 0.0, f32::INFINITY]);
    check([-f32::NAN, f32::NEG_INFINITY, -1.0, 1.0, f32::INFINITY, f32::NAN]);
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

// SAFETY: only ranges of two or more are split, at the second word or the last.
#[allow(unsafe_code)]
unsafe impl Kernel<i32> for WorstPivots<'_> {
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
        partition_down(WorstPivots { takes_least, reads }, &mut part, len / 2, 1);
        assert_eq!(part[len / 2], whole[len / 2]);
        assert!(reads.get() <= 2 * MAX_PASSES * len);
    }
}
