//! The sorting network for a matrix too tall for the registers. Each pass over it takes a few rows
//! at a time through several steps. No branch depends on the data, which makes it faster than
//! partitioning down to a smaller network.
#![allow(unsafe_code)]

use core::slice;

use fearless_simd::SimdBase;

use super::lanes::Level;
use super::leaf::Leaf;
use super::network::Matrix;
use super::room::Room;
use crate::elements::Word;

/// The rows of the first pass, and so the least height.
const MIN_HEIGHT: usize = 16;

/// A matrix in memory, or its first few runs of rows. A whole one's height is a power of two from
/// `MIN_HEIGHT` on.
#[derive(Clone, Copy)]
struct Tall<S, V> {
    simd: S,
    first: *mut V,
    height: usize,
}

#[inline(always)]
pub(super) fn sort<S: Level, W: Word, V: SimdBase<S, Element = W>>(leaf: Leaf<'_, S, V>) {
    let (simd, used) = (leaf.simd, leaf.len().div_ceil(V::LEN).next_multiple_of(MIN_HEIGHT));
    let height = used.next_power_of_two();
    let (mut room, mut other_room): (Room, Room) = (Room::new(), Room::new());
    let tall = Tall { simd, first: room.reserve::<V>(height), height };
    let sorted = other_room.reserve::<W>(height * V::LEN);
    // SAFETY: the first two loops write every row, and `transpose` every word of `sorted`.
    unsafe {
        for start in (0..used).step_by(MIN_HEIGHT) {
            let mut matrix = leaf.load::<MIN_HEIGHT>(start);
            matrix.sort_columns();
            tall.first.add(start).cast::<[V; MIN_HEIGHT]>().write(matrix.rows);
        }
        for start in (used..height).step_by(MIN_HEIGHT) {
            let padding = [V::splat(simd, W::max_value()); MIN_HEIGHT];
            tall.first.add(start).cast::<[V; MIN_HEIGHT]>().write(padding);
        }
        let mut run = 2 * MIN_HEIGHT;
        while run <= height {
            // A run whose second half is all padding is in order already.
            let merged = Tall { height: (used - run / 2).next_multiple_of(run), ..tall };
            merged.pass::<8, true>(
                run / 8,
                #[inline(always)]
                |matrix| matrix.merge_halves::<4>(),
            );
            merged.sort_bitonic(run / 8);
            run *= 2;
        }
        tall.merge_columns::<1, 1>();
        tall.merge_columns::<2, 3>();
        tall.merge_columns::<4, 7>();
        tall.merge_columns::<8, 15>();
        tall.merge_columns::<16, 31>();
        tall.transpose(sorted);
        leaf.store(slice::from_raw_parts(sorted, height * V::LEN), used);
    }
}

/// Each of these needs every row to have been written.
impl<S: Level, V: SimdBase<S>> Tall<S, V> {
    /// Applies `step` to each set of `ROWS` rows that are `stride` apart, where `ROWS × stride`
    /// divides the height. If `MIRRORED`, the later half of a set is the earlier's mirror image.
    #[inline(always)]
    unsafe fn pass<const ROWS: usize, const MIRRORED: bool>(
        self,
        stride: usize,
        step: impl Fn(&mut Matrix<S, V, ROWS>) + Copy,
    ) {
        for set in 0..self.height / ROWS {
            let offset = set & (stride - 1);
            let later_offset = if MIRRORED { stride - 1 - offset } else { offset };
            let start = (set - offset) * ROWS;
            let index =
                |row| start + row * stride + if row < ROWS / 2 { offset } else { later_offset };
            // SAFETY: the offsets are less than the stride, so the rows are within the height.
            unsafe { self.update(index, step) }
        }
    }

    #[inline(always)]
    unsafe fn update<const ROWS: usize>(
        self,
        index: impl Fn(usize) -> usize,
        step: impl Fn(&mut Matrix<S, V, ROWS>),
    ) {
        // SAFETY: the caller vouches for the indices.
        unsafe {
            let mut matrix = Matrix::from_fn(
                self.simd,
                #[inline(always)]
                |row| *self.first.add(index(row)),
            );
            step(&mut matrix);
            for row in 0..ROWS {
                *self.first.add(index(row)) = matrix.rows[row];
            }
        }
    }

    /// Sorts each run of `run` rows, whose columns are bitonic. That is a power of two from 4 on.
    #[inline(never)]
    unsafe fn sort_bitonic(self, mut run: usize) {
        // SAFETY: runs divide the height.
        self.simd.vectorize(
            #[inline(always)]
            move || unsafe {
                while run > 16 {
                    run /= 8;
                    self.pass::<8, false>(
                        run,
                        #[inline(always)]
                        |matrix| matrix.sort_bitonic::<8>(),
                    );
                }
                match run {
                    4 => self.pass::<4, false>(
                        1,
                        #[inline(always)]
                        |matrix| matrix.sort_bitonic::<4>(),
                    ),
                    8 => self.pass::<8, false>(
                        1,
                        #[inline(always)]
                        |matrix| matrix.sort_bitonic::<8>(),
                    ),
                    _ => self.pass::<16, false>(
                        1,
                        #[inline(always)]
                        |matrix| matrix.sort_bitonic::<16>(),
                    ),
                }
            },
        );
    }

    /// As `Matrix::merge_columns`.
    #[inline(always)]
    unsafe fn merge_columns<const GROUP: usize, const MIRROR: usize>(self) {
        if const { GROUP < V::LEN } {
            let quarter = self.height / 4;
            for offset in 0..quarter / 2 {
                let index =
                    |row| row % 4 * quarter + if row < 4 { offset } else { quarter - 1 - offset };
                // SAFETY: these are a row from each quarter, and their mirror images.
                unsafe {
                    self.update::<8>(
                        index,
                        #[inline(always)]
                        |matrix| matrix.merge_columns::<GROUP, MIRROR, 4>(),
                    )
                };
            }
            // SAFETY: as for this function.
            unsafe { self.sort_bitonic(quarter) };
        }
    }

    /// Writes the columns one after another to `out`, which has space for them.
    #[inline(always)]
    unsafe fn transpose(self, out: *mut V::Element) {
        for start in (0..self.height).step_by(8) {
            // SAFETY: eight divides the height, and a vector is laid out as its lanes.
            unsafe {
                let mut matrix = Matrix::<S, V, 8>::from_fn(
                    self.simd,
                    #[inline(always)]
                    |row| *self.first.add(start + row),
                );
                matrix.transpose();
                let pieces = matrix.rows.as_ptr().cast::<[V::Element; 8]>();
                for column in 0..V::LEN {
                    out.add(column * self.height + start)
                        .cast::<[V::Element; 8]>()
                        .write(*pieces.add(column));
                }
            }
        }
    }
}
