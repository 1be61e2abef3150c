/* What every topic's header needs first.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_PRELUDE_H
#define MIDQ_PRELUDE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Hosts have the functions that need an operating system; firmware archives do not. */
#if !defined(MIDQ_HOSTED) && (defined(__linux__) || defined(__APPLE__) || defined(_WIN32) || defined(__unix__))
#define MIDQ_HOSTED 1
#endif

/* bindgen, which reads with Clang, skips a macro that has a type, and takes these instead.
 * C and C++ never use them: the topics define a macro of each name. */
#ifdef __clang__
static const int32_t MIDQ_OK = 0;
static const uint32_t MIDQ_METHOD_HF1 = 1;
static const uint32_t MIDQ_METHOD_HF2 = 2;
static const uint32_t MIDQ_METHOD_HF3 = 3;
static const uint32_t MIDQ_METHOD_HF4 = 4;
static const uint32_t MIDQ_METHOD_HF5 = 5;
static const uint32_t MIDQ_METHOD_HF6 = 6;
static const uint32_t MIDQ_METHOD_HF7 = 7;
static const uint32_t MIDQ_METHOD_HF8 = 8;
static const uint32_t MIDQ_METHOD_HF9 = 9;
static const uint32_t MIDQ_METHOD_LEFT = 10;
static const uint32_t MIDQ_METHOD_RIGHT = 11;
static const uint32_t MIDQ_METHOD_MID = 12;
static const uint32_t MIDQ_METHOD_LINEAR = 13;
static const uint32_t MIDQ_UNKNOWN_LOCATION = 1;
static const uint32_t MIDQ_UNKNOWN_SCALE = 2;
static const uint32_t MIDQ_UNKNOWN_BOTH = 3;
static const uint32_t MIDQ_SIDE_LEFT = 1;
static const uint32_t MIDQ_SIDE_RIGHT = 2;
static const uint32_t MIDQ_ROUNDING_LOWER = 1;
static const uint32_t MIDQ_ROUNDING_HIGHER = 2;
static const uint32_t MIDQ_ROUNDING_NEAREST = 3;
static const uint32_t MIDQ_ROUNDING_MIDPOINT = 4;
static const uint32_t MIDQ_FAMILY_UNIFORM = 1;
static const uint32_t MIDQ_FAMILY_EXPONENTIAL = 2;
static const uint32_t MIDQ_FAMILY_NORMAL = 3;
static const uint32_t MIDQ_FAMILY_LOGISTIC = 4;
static const uint32_t MIDQ_FAMILY_LAPLACE = 5;
static const uint32_t MIDQ_FAMILY_CAUCHY = 6;
static const uint32_t MIDQ_FAMILY_WEIBULL = 7;
static const uint32_t MIDQ_FAMILY_LOGNORMAL = 8;
static const uint32_t MIDQ_FAMILY_GAMMA = 9;
static const uint32_t MIDQ_FAMILY_BETA = 10;
static const uint32_t MIDQ_TAIL_UNDEFINED = 0;
static const uint32_t MIDQ_TAIL_SHORT = 1;
static const uint32_t MIDQ_TAIL_MEDIUM = 2;
static const uint32_t MIDQ_TAIL_LONG = 3;
static const uint32_t MIDQ_COMPARISON_SHARE = 1;
static const uint32_t MIDQ_COMPARISON_DENSITY = 2;
static const uint32_t MIDQ_COMPARISON_INVERSE = 3;
static const uint32_t MIDQ_COMPARISON_UNMATCHED = 4;
static const uint32_t MIDQ_AGAINST_FIRST = 1;
static const uint32_t MIDQ_AGAINST_POOLED = 2;
static const uint32_t MIDQ_CRITERION_INTEGRAL = 1;
static const uint32_t MIDQ_CRITERION_SUP = 2;
static const uint32_t MIDQ_VERDICT_NOT_DRIFTED = 0;
static const uint32_t MIDQ_VERDICT_DRIFTED = 1;
static const uint32_t MIDQ_VERDICT_CANNOT_TELL = 2;
static const int32_t MIDQ_DIRECTION_DOWN = -1;
static const int32_t MIDQ_DIRECTION_NONE = 0;
static const int32_t MIDQ_DIRECTION_UP = 1;
static const uint32_t MIDQ_FOCUS_EVEN = 0;
static const uint32_t MIDQ_FOCUS_TAILS = 1;
static const uint32_t MIDQ_TYPE_I16 = 0;
static const uint32_t MIDQ_TYPE_U16 = 1;
static const uint32_t MIDQ_TYPE_I32 = 2;
static const uint32_t MIDQ_TYPE_U32 = 3;
static const uint32_t MIDQ_TYPE_I64 = 4;
static const uint32_t MIDQ_TYPE_U64 = 5;
static const uint32_t MIDQ_TYPE_F32 = 6;
static const uint32_t MIDQ_TYPE_F64 = 7;
static const int32_t MIDQ_ERROR_EMPTY = 1;
static const int32_t MIDQ_ERROR_NAN = 2;
static const int32_t MIDQ_ERROR_INVALID_PROBABILITY = 3;
static const int32_t MIDQ_ERROR_NULL_POINTER = 4;
static const int32_t MIDQ_ERROR_UNKNOWN_CODE = 5;
static const int32_t MIDQ_ERROR_BUFFER_TOO_SMALL = 6;
static const int32_t MIDQ_ERROR_INDEX_OUT_OF_RANGE = 7;
static const int32_t MIDQ_ERROR_MISALIGNED = 8;
static const int32_t MIDQ_ERROR_OVERLAP = 9;
static const int32_t MIDQ_ERROR_UNINITIALIZED = 10;
static const int32_t MIDQ_ERROR_NOT_SORTED = 11;
static const int32_t MIDQ_ERROR_FULL = 12;
static const int32_t MIDQ_ERROR_LENGTH_MISMATCH = 13;
static const int32_t MIDQ_ERROR_INVALID_WEIGHT = 14;
static const int32_t MIDQ_ERROR_INVALID_PARAMETER = 15;
static const int32_t MIDQ_ERROR_INFINITE = 16;
static const int32_t MIDQ_ERROR_UNDEFINED = 17;
static const int32_t MIDQ_ERROR_OVERFLOW = 18;
static const int32_t MIDQ_ERROR_TOO_FEW_VALUES = 19;
static const int32_t MIDQ_ERROR_ALL_TIED = 20;
static const int32_t MIDQ_ERROR_NEEDS_COUNTS = 21;
static const int32_t MIDQ_ERROR_APPROXIMATE = 22;
static const int32_t MIDQ_ERROR_TRUNCATED = 23;
static const int32_t MIDQ_ERROR_CORRUPT = 24;
static const int32_t MIDQ_ERROR_WRONG_TYPE = 25;
static const int32_t MIDQ_ERROR_NEWER_VERSION = 26;
static const int32_t MIDQ_ERROR_NO_CONVERGENCE = 27;
static const int32_t MIDQ_ERROR_NO_ROOT = 28;
static const int32_t MIDQ_ERROR_SUPPORT_MISMATCH = 29;
static const int32_t MIDQ_ERROR_BOUND_EXCEEDED = 30;
static const int32_t MIDQ_ERROR_TRIES_EXHAUSTED = 31;
static const int32_t MIDQ_ERROR_CANCELLED = 32;
static const int32_t MIDQ_ERROR_NEEDS_INTERPOLATION = 33;
static const int32_t MIDQ_ERROR_PRECISION = 34;
static const int32_t MIDQ_ERROR_DIFFERENT_DATA = 35;
#endif

#endif
