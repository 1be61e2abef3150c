//! Storage that lies within a window, and has a size that is known when compiling.

use super::row::MAX_ROW;
use super::slots::is_valid;
use crate::elements::Element;

/// Storage that [`Window::new`](super::Window::new) can make: an array, or [`Width`].
pub trait Inline<T>: AsRef<[T]> + AsMut<[T]> + sealed::Zeros {}

mod sealed {
    pub trait Zeros {
        const ZEROS: Self;
    }
}

impl<T: Element, const SLOTS: usize> Inline<T> for [T; SLOTS] {}

impl<T: Element, const SLOTS: usize> sealed::Zeros for [T; SLOTS] {
    const ZEROS: Self = {
        assert!(is_valid(SLOTS), "the array's length must be window::slots(width)");
        [bytemuck::zeroed(); SLOTS]
    };
}

/// The storage of a [`WindowOf`](super::WindowOf).
#[derive(Clone, Debug)]
pub struct Width<T, const WIDTH: usize>([[T; 2]; WIDTH]);

impl<T: Element, const WIDTH: usize> Inline<T> for Width<T, WIDTH> {}

impl<T: Element, const WIDTH: usize> sealed::Zeros for Width<T, WIDTH> {
    const ZEROS: Self = {
        assert!(1 <= WIDTH && WIDTH <= MAX_ROW, "a WindowOf is from 1 to 4,096 wide");
        Self([[bytemuck::zeroed(); 2]; WIDTH])
    };
}

impl<T, const WIDTH: usize> AsRef<[T]> for Width<T, WIDTH> {
    #[inline(always)]
    fn as_ref(&self) -> &[T] {
        self.0.as_flattened()
    }
}

impl<T, const WIDTH: usize> AsMut<[T]> for Width<T, WIDTH> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [T] {
        self.0.as_flattened_mut()
    }
}
