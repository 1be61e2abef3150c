// midq for C++17: overloads by element type, and objects that own their storage.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Each function forwards to the one of the same name in the C API, documented in midq/. Nothing here allocates, throws or
// includes the C++ library, so it also suits firmware that has none.
#ifndef MIDQ_HPP
#define MIDQ_HPP

#if __cplusplus < 201703L
#error "midq.hpp needs C++17. midq.h works with earlier standards."
#endif

#include "midq-cpp/arrays.hpp"
#include "midq-cpp/summary.hpp"
#include "midq-cpp/window.hpp"

#endif
