/* Basics
 *
 * Statuses, quantile methods, storage and the version.
 *
 * Sections:
 *   - Statuses
 *   - Probabilities and answers
 *   - Storage
 *   - The library
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     int main(void) {
 *         float readings[] = {3, 1, 2};
 *         double answer;
 *         midq_status status = midq_f32_quantile(readings, 3, 1.5, MIDQ_METHOD_LINEAR, &answer);
 *         if (status != MIDQ_OK) puts(midq_status_message(status));
 *     }
 *     // Prints: a probability is outside its range, or a ratio's denominator is zero
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_BASICS_H
#define MIDQ_BASICS_H

#include "prelude.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Statuses ================================================================================================== */

/** `MIDQ_OK` or one of the `MIDQ_ERROR_` constants. */
typedef int32_t midq_status;
#define MIDQ_OK                        INT32_C(0)   /**< Success. */
#define MIDQ_ERROR_EMPTY               INT32_C(1)   /**< there is no data */
#define MIDQ_ERROR_NAN                 INT32_C(2)   /**< a value is NaN */
#define MIDQ_ERROR_INVALID_PROBABILITY INT32_C(3)   /**< a probability is outside its range, or a ratio's denominator is zero */
#define MIDQ_ERROR_NULL_POINTER        INT32_C(4)   /**< a pointer is null */
#define MIDQ_ERROR_UNKNOWN_CODE        INT32_C(5)   /**< invalid argument: a method or other code is none of the defined constants */
#define MIDQ_ERROR_BUFFER_TOO_SMALL    INT32_C(6)   /**< a buffer is too small */
#define MIDQ_ERROR_INDEX_OUT_OF_RANGE  INT32_C(7)   /**< an index is outside the data */
#define MIDQ_ERROR_MISALIGNED          INT32_C(8)   /**< a pointer is not aligned for its type */
#define MIDQ_ERROR_OVERLAP             INT32_C(9)   /**< memory to be written overlaps another argument */
#define MIDQ_ERROR_UNINITIALIZED       INT32_C(10)  /**< the object was not initialised as this type, or has been overwritten */
#define MIDQ_ERROR_NOT_SORTED          INT32_C(11)  /**< the values are not in ascending order */
#define MIDQ_ERROR_FULL                INT32_C(12)  /**< the container is full */
#define MIDQ_ERROR_LENGTH_MISMATCH     INT32_C(13)  /**< the arrays' lengths do not match */
#define MIDQ_ERROR_INVALID_WEIGHT      INT32_C(14)  /**< a weight is negative or not finite */
#define MIDQ_ERROR_INVALID_PARAMETER   INT32_C(15)  /**< a parameter is outside its range */
#define MIDQ_ERROR_INFINITE            INT32_C(16)  /**< this method needs finite values */
#define MIDQ_ERROR_UNDEFINED           INT32_C(17)  /**< the result is undefined for this input */
#define MIDQ_ERROR_OVERFLOW            INT32_C(18)  /**< a count or result is too large to represent */
#define MIDQ_ERROR_TOO_FEW_VALUES      INT32_C(19)  /**< this method needs more values */
#define MIDQ_ERROR_ALL_TIED            INT32_C(20)  /**< this method needs values that differ */
#define MIDQ_ERROR_NEEDS_COUNTS        INT32_C(21)  /**< this method needs a sample size, which real weights do not give */
#define MIDQ_ERROR_APPROXIMATE         INT32_C(22)  /**< the summary is approximate, and this answer would not show its error */
#define MIDQ_ERROR_TRUNCATED           INT32_C(23)  /**< the bytes end too soon */
#define MIDQ_ERROR_CORRUPT             INT32_C(24)  /**< the bytes are damaged, cut short or not a summary */
#define MIDQ_ERROR_WRONG_TYPE          INT32_C(25)  /**< the bytes hold another element type */
#define MIDQ_ERROR_NEWER_VERSION       INT32_C(26)  /**< the bytes are in a newer format version */
#define MIDQ_ERROR_NO_CONVERGENCE      INT32_C(27)  /**< the solver did not converge */
#define MIDQ_ERROR_NO_ROOT             INT32_C(28)  /**< the bracket does not contain a solution */
#define MIDQ_ERROR_SUPPORT_MISMATCH    INT32_C(29)  /**< one distribution has mass where the reference has none */
#define MIDQ_ERROR_BOUND_EXCEEDED      INT32_C(30)  /**< a density or likelihood is above the bound given for it */
#define MIDQ_ERROR_TRIES_EXHAUSTED     INT32_C(31)  /**< the limit on tries was reached */
#define MIDQ_ERROR_CANCELLED           INT32_C(32)  /**< the caller cancelled the run */
#define MIDQ_ERROR_NEEDS_INTERPOLATION INT32_C(33)  /**< this quantile method interpolates, so its answer is not an element */
#define MIDQ_ERROR_PRECISION           INT32_C(34)  /**< the values differ by too little for a double to show; subtract an offset first */
#define MIDQ_ERROR_DIFFERENT_DATA      INT32_C(35)  /**< the second pass has not read the same data as the summary, each value once */

/** A short explanation of any status, in static storage. */
const char *midq_status_message(midq_status status);

/* ==== Probabilities and answers ================================================================================= */

/** Which sample quantile to take: a `MIDQ_METHOD_` constant. Below, x(1) to x(n) is the sorted data. */
typedef uint32_t midq_method;
#define MIDQ_METHOD_HF1    UINT32_C(1)  /**< Hyndman and Fan's type 1, the same as left. */
#define MIDQ_METHOD_HF2    UINT32_C(2)  /**< Type 2: the mean of left and right. */
#define MIDQ_METHOD_HF3    UINT32_C(3)  /**< Type 3: x(np), with np rounded half to even. */
#define MIDQ_METHOD_HF4    UINT32_C(4)  /**< Type 4: x(j) lies at j / n. */
#define MIDQ_METHOD_HF5    UINT32_C(5)  /**< Type 5: x(j) lies at (j - 1/2) / n. */
#define MIDQ_METHOD_HF6    UINT32_C(6)  /**< Type 6: x(j) lies at j / (n + 1). */
#define MIDQ_METHOD_HF7    UINT32_C(7)  /**< Type 7, the same as linear. */
#define MIDQ_METHOD_HF8    UINT32_C(8)  /**< Type 8: x(j) lies at (j - 1/3) / (n + 1/3). */
#define MIDQ_METHOD_HF9    UINT32_C(9)  /**< Type 9: x(j) lies at (j - 3/8) / (n + 1/4). */
#define MIDQ_METHOD_LEFT   UINT32_C(10) /**< x(ceil(np)), the nearest rank. */
#define MIDQ_METHOD_RIGHT  UINT32_C(11) /**< x(floor(np) + 1). */
#define MIDQ_METHOD_MID    UINT32_C(12) /**< Parzen's continuous quantile, which resolves tied data more finely than its step. */
#define MIDQ_METHOD_LINEAR UINT32_C(13) /**< The default of NumPy, R and spreadsheets: x(j) lies at (j - 1) / (n - 1). */

/** An exact probability, such as {99, 100}. The denominator is not zero. */
typedef struct midq_ratio {
    uint32_t numerator;
    uint32_t denominator;
} midq_ratio;

/** whole + fraction / 2^32, rounded down. So -0.5 is {-1, 0x80000000}. */
typedef struct midq_i16_fixed {
    int16_t whole;
    uint32_t fraction;
} midq_i16_fixed;
typedef struct midq_u16_fixed { uint16_t whole; uint32_t fraction; } midq_u16_fixed;
typedef struct midq_i32_fixed { int32_t whole; uint32_t fraction; } midq_i32_fixed;
typedef struct midq_u32_fixed { uint32_t whole; uint32_t fraction; } midq_u32_fixed;
typedef struct midq_i64_fixed { int64_t whole; uint32_t fraction; } midq_i64_fixed;
typedef struct midq_u64_fixed { uint64_t whole; uint32_t fraction; } midq_u64_fixed;

/** Limits, both included. One that the data does not set is infinite. */
typedef struct midq_interval {
    double lower;
    double upper;
} midq_interval;

/* ==== Storage ===================================================================================================
 * An object lives in memory that you own: an array that MIDQ_STORAGE declares, or what malloc gives.
 * Its topic has a macro for the size. The handle that an init call gives is the address of that storage. */

/** Declares an aligned array of at least this many bytes: static MIDQ_STORAGE(name, 1024); */
#define MIDQ_STORAGE(name, bytes) uint64_t name[((bytes) + 7) / 8]

/** The alignment that suits all storage. */
#define MIDQ_ALIGN 8

/* ==== The library =============================================================================================== */

/** The version of the library that is linked, such as "0.2.0", in static storage. The
 * `MIDQ_VERSION_` constants give that of the headers. */
const char *midq_version(void);

/** The version of these headers. */
#define MIDQ_VERSION_MAJOR 0
#define MIDQ_VERSION_MINOR 2
#define MIDQ_VERSION_PATCH 0

/** The kernel that this processor runs: "avx512", "avx2", "neon" or "scalar". */
const char *midq_kernel_name(void);

#ifdef __cplusplus
}
#endif

#endif
