// DataSketches' KLL sketch on a board that has no exceptions, threads, entropy or RAM to spare.
#pragma once
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <functional>
#include <iomanip>
#include <memory>
#include <random>
#include <sstream>
#include <thread>

// Setting up the standard streams would not fit in flash.
#define _GLIBCXX_IOSTREAM
#define throw abort(),
#define try if (true)
#define catch(...) else
#define thread_local
#define mt19937 minstd_rand
#define mt19937_64 minstd_rand
#define random_device minstd_rand
#include <kll_sketch.hpp>
#undef throw
#undef try
#undef catch
#undef thread_local
#undef mt19937
#undef mt19937_64
#undef random_device
