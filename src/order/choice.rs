//! Lets a benchmark or a fuzzer run each kernel that this processor has.

use core::cell::Cell;

use super::backend::Backend;

std::thread_local! {
    pub(super) static CHOSEN: Cell<Option<Backend>> = const { Cell::new(None) };
}

/// Calls `work` once for each kernel, which [`kernel_name`](crate::kernel_name) then names and every
/// call on this thread uses.
pub fn for_each_kernel(mut work: impl FnMut()) {
    let before = CHOSEN.get();
    for backend in Backend::all() {
        CHOSEN.set(Some(backend));
        work();
    }
    CHOSEN.set(before);
}
