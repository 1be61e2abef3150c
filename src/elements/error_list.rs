//! The one list of errors, from which the Rust enum and the C statuses are both made.

/// Calls `$target!` with each error's variant, status number, C name and message.
///
/// C programs compile the numbers in, so a number is never changed or reused.
macro_rules! with_errors {
    ($target:ident) => {
        $target! {
            Empty = 1, MIDQ_ERROR_EMPTY, "there is no data";
            Nan = 2, MIDQ_ERROR_NAN, "a value is NaN";
            InvalidProbability = 3, MIDQ_ERROR_INVALID_PROBABILITY,
                "a probability is outside its range, or a ratio's denominator is zero";
            NullPointer = 4, MIDQ_ERROR_NULL_POINTER, "a pointer is null";
            UnknownCode = 5, MIDQ_ERROR_UNKNOWN_CODE,
                "invalid argument: a method or other code is none of the defined constants";
            BufferTooSmall = 6, MIDQ_ERROR_BUFFER_TOO_SMALL, "a buffer is too small";
            IndexOutOfRange = 7, MIDQ_ERROR_INDEX_OUT_OF_RANGE, "an index is outside the data";
            Misaligned = 8, MIDQ_ERROR_MISALIGNED, "a pointer is not aligned for its type";
            Overlap = 9, MIDQ_ERROR_OVERLAP, "memory to be written overlaps another argument";
            Uninitialized = 10, MIDQ_ERROR_UNINITIALIZED,
                "the object was not initialised as this type, or has been overwritten";
            NotSorted = 11, MIDQ_ERROR_NOT_SORTED, "the values are not in ascending order";
            Full = 12, MIDQ_ERROR_FULL, "the container is full";
            LengthMismatch = 13, MIDQ_ERROR_LENGTH_MISMATCH, "the arrays' lengths do not match";
            InvalidWeight = 14, MIDQ_ERROR_INVALID_WEIGHT, "a weight is negative or not finite";
            InvalidParameter = 15, MIDQ_ERROR_INVALID_PARAMETER, "a parameter is outside its range";
            Infinite = 16, MIDQ_ERROR_INFINITE, "this method needs finite values";
            Undefined = 17, MIDQ_ERROR_UNDEFINED, "the result is undefined for this input";
            Overflow = 18, MIDQ_ERROR_OVERFLOW, "a count or result is too large to represent";
            TooFewValues = 19, MIDQ_ERROR_TOO_FEW_VALUES, "this method needs more values";
            AllTied = 20, MIDQ_ERROR_ALL_TIED, "this method needs values that differ";
            NeedsCounts = 21, MIDQ_ERROR_NEEDS_COUNTS,
                "this method needs a sample size, which real weights do not give";
            Approximate = 22, MIDQ_ERROR_APPROXIMATE,
                "the summary is approximate, and this answer would not show its error";
            Truncated = 23, MIDQ_ERROR_TRUNCATED, "the bytes end too soon";
            Corrupt = 24, MIDQ_ERROR_CORRUPT, "the bytes are damaged, cut short or not a summary";
            WrongType = 25, MIDQ_ERROR_WRONG_TYPE, "the bytes hold another element type";
            NewerVersion = 26, MIDQ_ERROR_NEWER_VERSION, "the bytes are in a newer format version";
            NoConvergence = 27, MIDQ_ERROR_NO_CONVERGENCE, "the solver did not converge";
            NoRoot = 28, MIDQ_ERROR_NO_ROOT, "the bracket does not contain a solution";
            SupportMismatch = 29, MIDQ_ERROR_SUPPORT_MISMATCH,
                "one distribution has mass where the reference has none";
            BoundExceeded = 30, MIDQ_ERROR_BOUND_EXCEEDED,
                "a density or likelihood is above the bound given for it";
            TriesExhausted = 31, MIDQ_ERROR_TRIES_EXHAUSTED, "the limit on tries was reached";
            Cancelled = 32, MIDQ_ERROR_CANCELLED, "the caller cancelled the run";
            NeedsInterpolation = 33, MIDQ_ERROR_NEEDS_INTERPOLATION,
                "this quantile method interpolates, so its answer is not an element";
            Precision = 34, MIDQ_ERROR_PRECISION,
                "the values differ by too little for a double to show; subtract an offset first";
            DifferentData = 35, MIDQ_ERROR_DIFFERENT_DATA,
                "the second pass has not read the same data as the summary, each value once";
        }
    };
}

pub(crate) use with_errors;
