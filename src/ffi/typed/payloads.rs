//! Decoding a fleet's payloads in one call.

use core::ops::Range;

use super::summary::answers::{self, midq_T_estimate};
use super::summary::{decode, merge_payload, midq_T_summary, summary_extent, summary_of};
use crate::ffi::arguments::{array, array_mut, disjoint, extent, status};
use crate::ffi::basics::{MIDQ_OK, midq_status};
use crate::{Error, Probability, Result};

/// Takes each payload's status from `use_payload`, which gets its index. That function may read the
/// memory in `read`, and write `scratch` and that in `written`.
unsafe fn each_payload(
    (bytes, len): (*const u8, usize),
    (lengths, payloads): (*const usize, usize),
    (scratch, statuses): (*mut midq_T_summary, *mut midq_status),
    (read, written): (Range<usize>, [Range<usize>; 2]),
    mut use_payload: impl FnMut(usize, &[u8]) -> midq_status,
) -> Result<()> {
    // SAFETY: the module's contract.
    unsafe {
        let [first, second] = written;
        let written = [summary_extent(scratch)?, extent(statuses, payloads), first, second];
        let read = [extent(bytes, len), extent(lengths, payloads), read];
        for (index, memory) in written.iter().enumerate() {
            disjoint(memory.clone(), &read).and(disjoint(memory.clone(), &written[..index]))?;
        }
        let (mut rest, lengths) = (array(bytes, len)?, array(lengths, payloads)?);
        let total = lengths.iter().try_fold(0, |sum, &length| length.checked_add(sum));
        Error::LengthMismatch.unless(total == Some(len))?;
        for (index, (status, &length)) in
            (0..).zip(array_mut(statuses, payloads)?.iter_mut().zip(lengths))
        {
            let payload;
            (payload, rest) = rest.split_at(length);
            *status = use_payload(index, payload);
        }
        Ok(())
    }
}

/// Merges this many `payloads` into `summary`. They lie one after another in the `len` bytes, with
/// these `lengths`. `scratch` must be another summary, of any size, and is left as it is. A payload
/// that is refused adds nothing and does not fail the call: `statuses` gets the outcome of each.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("payloads_merge"))]
pub unsafe extern "C" fn merge_all(
    summary: *mut midq_T_summary,
    bytes: *const u8,
    len: usize,
    lengths: *const usize,
    payloads: usize,
    scratch: *mut midq_T_summary,
    statuses: *mut midq_status,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let memory = (0..0, [summary_extent(summary)?, 0..0]);
        let add = |_, payload: &[u8]| merge_payload(summary, payload.as_ptr(), payload.len());
        each_payload((bytes, len), (lengths, payloads), (scratch, statuses), memory, add)
    })
}

/// Decodes each payload, given as to midq_T_payloads_merge, into `scratch`, and writes its status. If
/// that is MIDQ_OK, it also writes its place in `counts`, and its row of `count` estimates at the probabilities `p`.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("payloads_quantiles"))]
pub unsafe extern "C" fn quantiles(
    bytes: *const u8,
    len: usize,
    lengths: *const usize,
    payloads: usize,
    p: *const f64,
    count: usize,
    scratch: *mut midq_T_summary,
    statuses: *mut midq_status,
    counts: *mut u64,
    out: *mut midq_T_estimate,
) -> midq_status {
    // SAFETY: the module's contract; `array` has checked both outputs, which `index` is within.
    status(|| unsafe {
        let cells = payloads.saturating_mul(count);
        array(counts, payloads).and(array(out, cells))?;
        let memory = (extent(p, count), [extent(counts, payloads), extent(out, cells)]);
        let p = array(p, count)?;
        p.iter().try_for_each(|p| p.check())?;
        each_payload(
            (bytes, len),
            (lengths, payloads),
            (scratch, statuses),
            memory,
            |index, payload| {
                let mut outcome = decode(scratch, payload.as_ptr(), payload.len());
                if outcome == MIDQ_OK && count > 0 {
                    outcome =
                        answers::quantiles(scratch, p.as_ptr(), count, out.add(index * count));
                }
                match outcome {
                    MIDQ_OK => {
                        status(|| summary_of(scratch).map(|it| counts.add(index).write(it.count())))
                    }
                    error => error,
                }
            },
        )
    })
}
