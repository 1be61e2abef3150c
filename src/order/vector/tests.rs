//! What only the vector kernels do, and their 512-bit shape on whatever vectors there are.

use core::mem::MaybeUninit;
use std::vec;
use std::vec::Vec;

use bytemuck::TransparentWrapper;
use fearless_simd::SimdBase;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::excerpt::{Excerpt, Store};
use super::funnel::{copy_inside_with, funnel};
use super::kernel::Vectors;
use super::keys::Ordered;
use super::lanes::Level;
use super::sample::Sampling;
use super::sieve::{BLOCK, Bracket};
use super::sift::sift_with;
use super::spot::{Places, spot_with};
use super::{Selection, units};
use crate::elements::{Element, Error, Word};
use crate::order::backend::Backend;
use crate::order::driver::{All, arrange, heapsort};
use crate::order::read_only::select_read_only_on;
use crate::order::tests::{SHAPES, bits, contents, for_each_input, generate, sorted};

fn check<T: Element>(selection: &Selection<'_, T>, indices: &[usize], expected: &[T]) {
    for &index in indices {
        let value = selection.get(index);
        assert!(bits(&[value]) == bits(&[expected[index]]), "{index} of {}", expected.len());
    }
    // The value's surroundings have its run, and whole runs on both sides.
    let value = expected[indices[0]];
    let (start, end) = run_of(expected, value);
    let (values, omitted) = selection.surroundings(indices[0]);
    for &near in [start.wrapping_sub(1), start, end].iter().filter_map(|&index| expected.get(index))
    {
        let (start, end) = run_of(values, near);
        assert_eq!((omitted + start, omitted + end), run_of(expected, near));
    }
}

fn run_of<T: Element>(values: &[T], value: T) -> (usize, usize) {
    let below = values.iter().filter(|&&other| other < value).count();
    (below, below + values.iter().filter(|&&other| other == value).count())
}

fn selects_several<T: Element>() {
    for_each_input::<T>(|data, expected, random| {
        let (len, count) = (data.len(), [1, 2, 5, 16, 17, 300][random.random_range(0..6)]);
        let indices: Vec<_> = (0..count).map(|_| random.random_range(0..len)).collect();
        for unit in units() {
            let (mut actual, mut scratch) = (data.to_vec(), vec![T::default(); len]);
            check(
                &Selection::in_place(unit, &mut actual, indices.iter().copied(), len % 2 == 0)
                    .unwrap(),
                &indices,
                expected,
            );
            assert!(contents(&actual) == contents(data), "{unit:?} lost a value of {data:?}");
            check(
                &Selection::read_only(unit, (data, &mut scratch), indices.iter().copied(), false)
                    .unwrap(),
                &indices,
                expected,
            );
            match Selection::read_only(
                unit,
                (data, &mut scratch[..len / 4]),
                indices.iter().copied(),
                true,
            ) {
                Ok(selection) => check(&selection, &indices, expected),
                Err(error) => assert_eq!(error, Error::BufferTooSmall),
            }
        }
    });
}

#[test]
fn several_indices_are_selected_together() {
    selects_several::<u16>();
    selects_several::<i32>();
    selects_several::<f32>();
    selects_several::<u64>();
    selects_several::<f64>();
}

#[test]
fn samples_seldom_mislead_and_do_no_harm_when_they_do() {
    const LEN: usize = 20_000;
    let (mut random, ranks) = (Xoshiro256PlusPlus::seed_from_u64(1), [LEN / 2 - 1, LEN / 2]);
    let mut room = vec![MaybeUninit::uninit(); LEN / 4];
    for unit in units() {
        let mut is_found = |data: &[i32]| {
            let excerpt =
                Excerpt::take(unit, &mut Store::InPlace(&mut data.to_vec()), &ranks, false);
            [funnel(unit, data, ranks, &mut room).is_some(), excerpt.is_some()]
        };
        let found =
            (0..100).filter(|_| is_found(&generate(0, LEN, &mut random)) == [true; 2]).count();
        assert!(found >= 90, "{found}");

        // The first sample's bracket misses the ranks. The second's holds more than fits the room.
        let sampling = Sampling::for_brackets(LEN, false, LEN);
        let mut missed = generate::<i32>(0, LEN, &mut random);
        let mut crowded: Vec<_> = missed.iter().map(|value| value % 1000).collect();
        for index in 0..sampling.len() {
            missed[sampling.place(index)] = i32::MIN + index as i32;
            crowded[sampling.place(index)] = 1000 * (index as i32 - sampling.len() as i32 / 2);
        }
        assert_eq!([is_found(&missed), is_found(&crowded)], [[false; 2], [false, true]]);
        let scratch = &mut vec![0; LEN / 4];
        assert!(
            Excerpt::take(unit, &mut Store::Beside(&crowded, scratch), &ranks, false).is_none()
        );
        for mut data in [missed, crowded] {
            let expected = sorted(&data);
            let expected = Ok(ranks.map(|rank| expected[rank]));
            assert_eq!(select_read_only_on(Backend::Vector(unit), &data, ranks, scratch), expected);
            assert_eq!(super::select_pair(unit, &mut data, ranks), expected);
        }
    }
}

/// Only a hostile order gets as far as heapsort, which then compares by the wrapper's keys.
#[test]
fn the_last_resort_orders_every_kind_of_key() {
    fn sorts<T: Element>() {
        for shape in 0..SHAPES {
            let mut data = generate::<T>(shape, 300, &mut Xoshiro256PlusPlus::seed_from_u64(3));
            let expected = sorted(&data);
            heapsort(Ordered::wrap_slice_mut(&mut data));
            assert!(bits(&data) == bits(&expected), "{data:?}");
        }
    }
    sorts::<u16>();
    sorts::<i32>();
    sorts::<f64>();
}

/// `V` has the signed words of `T`, and `L` the lanes that a sieve takes for it.
fn works_in_shape<S, T, V, L>(simd: S)
where
    S: Level,
    T: Element,
    V: SimdBase<S, Element = T::Signed>,
    L: SimdBase<S, Element: Element>,
{
    for_each_input::<T>(|data, expected, _| {
        let mut actual = data.to_vec();
        arrange(Vectors::<S, V, _>::new::<T>(simd), Ordered::wrap_slice_mut(&mut actual), All);
        assert!(bits(&actual) == bits(expected), "{data:?}");

        let (block, len) = (&data[..data.len().min(BLOCK)], data.len());
        let (low, high) = (expected[len / 3], expected[len / 2]);
        let is_inside = |value: T| low <= value && value <= high;
        let (mut bracket, mut room) =
            (Bracket { low, high, below: 0 }, vec![MaybeUninit::uninit(); len + 128]);
        let mut brackets = [bracket, Bracket { low: T::HIGHEST, high: T::HIGHEST, below: 0 }];
        let copied = copy_inside_with::<S, T, L>(simd, data, &mut bracket, &mut room).unwrap();
        // SAFETY: that many were copied.
        #[allow(unsafe_code)]
        let copies = room[..copied].iter().map(|slot| unsafe { slot.assume_init() });
        assert!(copies.eq(data.iter().copied().filter(|&value| is_inside(value))), "{data:?}");
        assert_eq!(bracket.below, run_of(data, low).0);

        if high < T::HIGHEST {
            let places = (0..block.len())
                .filter(|&place| is_inside(block[place]) || block[place] == T::HIGHEST);
            let room = &mut Places::new();
            let spotted = spot_with::<S, T, L>(simd, block, &mut brackets, room);
            assert!(spotted.iter().map(|&place| usize::from(place)).eq(places), "{data:?}");
            assert_eq!(
                brackets.map(|bracket| bracket.below),
                [low, T::HIGHEST].map(|low| run_of(block, low).0)
            );
        }
    });
}

fn sifts_in_shape<S: Level, W: Word, V: SimdBase<S, Element = W>>(simd: S) {
    for_each_input::<W>(|data, expected, _| {
        let (low, high, mut inside) =
            (expected[data.len() / 3], expected[data.len() / 2], data.to_vec());
        let counts = sift_with::<S, W, V>(simd, data, [low, high], &mut inside);
        let gathered: Vec<_> =
            data.iter().copied().filter(|&word| low < word && word < high).collect();
        assert!(inside[..counts.below_high - counts.through_low] == gathered, "{data:?}");
        assert_eq!(
            (counts.below_low, counts.through_high),
            (run_of(data, low).0, run_of(data, high).1)
        );
    });
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_widest_shape_works_without_avx512() {
    use fearless_simd::{f32x16, i16x32, i32x16, i64x8, u16x32};
    for unit in units() {
        if let super::Unit::Avx2(simd) = unit {
            works_in_shape::<_, u16, i16x32<_>, i16x32<_>>(simd);
            works_in_shape::<_, f32, i32x16<_>, f32x16<_>>(simd);
            works_in_shape::<_, u64, i64x8<_>, i64x8<_>>(simd);
            sifts_in_shape::<_, _, u16x32<_>>(simd);
            sifts_in_shape::<_, _, i64x8<_>>(simd);
        }
    }
}
