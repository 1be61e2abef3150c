//! What only the vector kernels do, and their 512-bit shape on whatever vectors there are.

use core::mem::MaybeUninit;
use std::vec;
use std::vec::Vec;

use bytemuck::TransparentWrapper;
use fearless_simd::SimdBase;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::gather::gather_block_with;
use super::kernel::Vectors;
use super::keys::Ordered;
use super::lanes::{Level, MAX_LANES};
use crate::elements::{Element, Word};
use crate::order::quicksort::{All, arrange, heapsort};
use crate::order::store::Store;
use crate::order::tests::{
    SHAPES, bits, check_pairs, check_ties, for_each_input, generate, sorted,
};
use crate::order::{MIN_SCRATCH, Source, for_each_kernel};

/// Whatever the sample's length, all of it is made to lie below the rank, above it, or so thinly
/// round it that the bracket holds everything else.
#[test]
fn a_misleading_sample_does_no_harm() {
    fn misled<T: Element>(len: usize, stride: usize) {
        // The first value seeds the sample, so it stays.
        let all: Vec<u32> = (0..len as u32).collect();
        let mut scratch = all.clone();
        let mut store = Store::beside(&all, &mut scratch);
        let places = store.sample(stride, |place| place > 0).to_vec();
        let middle = places.len() as f64 / 2.0;
        for (start, step) in [(-1e8, 1.0), (1e8, 1.0), (-2e4 * middle, 2e4)] {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
            let mut noise =
                |index: usize| if index == 0 { 0.0 } else { random.random_range(0.0..1e4) };
            let mut data: Vec<_> = (0..len).map(|index| T::from_f64(noise(index))).collect();
            for (index, &place) in places.iter().enumerate() {
                data[place as usize] = T::from_f64(start + step * index as f64);
            }
            let expected = sorted(&data);
            for_each_kernel(|| {
                let scratch = &mut [T::default(); MIN_SCRATCH];
                for check in [check_pairs, check_ties] {
                    check(&mut Source::InPlace(&mut data.clone()), len / 2, &expected);
                    check(&mut Source::ReadOnly(&data, scratch), len / 2, &expected);
                }
            });
        }
    }
    for len in [1000usize, 20_000, 100_000] {
        for stride in (4..11).map(|bits| len.div_ceil(1 << bits)) {
            misled::<i32>(len, stride);
            misled::<f64>(len, stride);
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

/// `V` has the signed words of `T`, and `L` the lanes in which it is compared with a bracket.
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

        let len = data.len();
        if !(MAX_LANES..=5000).contains(&len) {
            return;
        }
        let bracket @ [low, high] = [expected[len / 3], expected[len / 2]];
        let places = (0..len).filter(|&place| low <= data[place] && data[place] <= high);
        let counts = (expected.partition_point(|&value| value < low), places.clone().count());
        let out = &mut vec![MaybeUninit::new(T::Signed::truncate(0)); len + MAX_LANES];
        #[allow(unsafe_code)]
        // SAFETY: every slot began with a word.
        let word = |slot: &MaybeUninit<T::Signed>| unsafe { slot.assume_init() };
        assert_eq!(gather_block_with::<S, T, L, V, false>(simd, data, bracket, out), counts);
        let values = places.clone().map(|place| bytemuck::must_cast(data[place]));
        assert!(out[..counts.1].iter().map(word).eq(values), "{data:?}");
        assert_eq!(gather_block_with::<S, T, L, V, true>(simd, data, bracket, out), counts);
        let places = places.map(|place| T::Signed::truncate(place as u64));
        assert!(out[..counts.1].iter().map(word).eq(places), "{data:?}");
    });
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_widest_shape_works_without_avx512() {
    use fearless_simd::{f32x16, i16x32, i32x16, i64x8, u16x32, u64x8};
    for unit in super::units() {
        if let super::Unit::Avx2(simd) = unit {
            works_in_shape::<_, u16, i16x32<_>, u16x32<_>>(simd);
            works_in_shape::<_, f32, i32x16<_>, f32x16<_>>(simd);
            works_in_shape::<_, u64, i64x8<_>, u64x8<_>>(simd);
        }
    }
}
