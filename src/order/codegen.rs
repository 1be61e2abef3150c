//! Nudges that keep the compiler's loops short on microcontrollers. None changes a result.

use core::ops::Range;

/// Whether this is a Cortex-M0 or the like, with seven registers and few ways to form an address.
pub(super) const IS_THUMB_1: bool = cfg!(all(target_arch = "arm", not(target_has_atomic = "32")));

/// Whether records of this type take two or more of very few registers, which makes their kernels
/// long and their frames deep.
pub(super) const fn is_cramped<R>() -> bool {
    IS_THUMB_1 && size_of::<R>() > 4
}

/// Passes a register through assembly that is only a comment.
macro_rules! hide {
    ($register:ident $(, $option:ident)?) => {
        #[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
        #[allow(clippy::pointers_in_nomem_asm_block)]
        // SAFETY: there is no instruction.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) $register, options($($option,)? nomem, nostack, preserves_flags));
        }
    };
}

/// Returns its argument, by way of no instructions that the optimiser can see through.
///
/// Left alone, LLVM gives a loop over one pointer several induction variables, which costs a
/// Cortex-M0 with seven registers a third more instructions, or makes it a call to `memset`.
#[inline(always)]
#[allow(unsafe_code, unused_mut)]
pub(crate) fn pinned<T>(mut pointer: *mut T) -> *mut T {
    hide!(pointer);
    pointer
}

/// [`pinned`] for a number, which then keeps its full width.
#[inline(always)]
#[allow(unsafe_code, unused_mut)]
pub(super) fn pinned_number(mut number: i32) -> i32 {
    hide!(number);
    number
}

/// As [`pinned_number`], but free to be moved out of a loop. A constant then stays in a register.
#[inline(always)]
#[allow(unsafe_code, unused_mut)]
pub(super) fn opaque(mut number: i32) -> i32 {
    hide!(number, pure);
    number
}

/// Keeps the branch that ends here from being merged with others or made conditional, which
/// would add instructions to the paths that do not take it.
#[inline(always)]
#[allow(unsafe_code)]
pub(super) fn distinct<const MARK: usize>() {
    #[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
    // SAFETY: the assembly is only a comment.
    unsafe {
        core::arch::asm!("/* {0} */", const MARK, options(nostack, preserves_flags));
    }
}

/// Calls `step` on each item until it returns false, four to a turn of the loop. Firmware is
/// compiled for size, and so unrolls only where it is told to.
#[inline(always)]
#[allow(unsafe_code)]
pub(super) fn unrolled<T>(items: &[T], mut step: impl FnMut(&T) -> bool) -> bool {
    let Range { start: mut next, end } = items.as_ptr_range();
    // SAFETY: the odd items come first, and then a whole number of fours remains before `end`.
    unsafe {
        for _ in 0..items.len() % 4 {
            if !step(&*next) {
                return false;
            }
            next = next.add(1);
        }
        while next != end {
            let [a, b, c, d] = &*next.cast();
            if !(step(a) && step(b) && step(c) && step(d)) {
                return false;
            }
            next = pinned(next.add(4).cast_mut());
        }
    }
    true
}

/// Calls `visit` with each place in a range, by a loop that has only the one pointer.
#[inline(always)]
pub(super) fn for_each_place<T>(places: Range<*mut T>, mut visit: impl FnMut(*mut T)) {
    let Range { start: mut next, end } = places;
    while next != end {
        visit(next);
        next = pinned(next.wrapping_add(1));
    }
}
