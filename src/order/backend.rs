//! Chooses the kernel for this processor.

use core::ops::Range;

use super::driver::Kernel;
use super::scalar::Scalar;
use crate::elements::Word;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Scalar,
}

impl Backend {
    pub(crate) fn best() -> Self {
        Self::Scalar
    }
    pub(super) fn sift<W: Word>(
        self,
        words: &[W],
        bracket: [W; 2],
        scratch: &mut [W],
    ) -> super::read_only::Counts {
        super::read_only::sift(words, bracket, scratch, Default::default())
    }
    pub(crate) fn is_scalar(self) -> bool {
        true
    }
    pub(crate) fn c_name(self) -> &'static str {
        "scalar\0"
    }
    /// Runs plain Rust that is marked `#[inline(always)]` with this processor's vector instructions.
    #[inline(always)]
    pub(crate) fn vectorize<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

impl<W: Word> Kernel<W> for Backend {
    fn leaf_len(self, is_sort: bool) -> usize {
        Kernel::<W>::leaf_len(Scalar, is_sort)
    }
    fn finish(self, data: &mut [W], range: Range<usize>) {
        Scalar.finish(data, range)
    }
    fn split(self, data: &mut [W], target: Option<usize>) -> Option<usize> {
        Scalar.split(data, target)
    }
}

/// The kernel that this processor runs: `"avx512"`, `"avx2"`, `"neon"` or `"scalar"`.
pub fn kernel_name() -> &'static str {
    Backend::best().c_name().trim_end_matches('\0')
}
