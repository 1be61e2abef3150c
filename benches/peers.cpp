// Highway, under names that the Rust benchmark can call.
#include <hwy/contrib/sort/vqsort.h>
#include <hwy/targets.h>

#include <cstddef>
#include <cstdint>

#define HIGHWAY(name, T)                                                                          \
    void vq_##name##_sort(T *data, size_t len) { hwy::VQSort(data, len, hwy::SortAscending()); }  \
    void vq_##name##_select(T *data, size_t len, size_t index) {                                  \
        hwy::VQSelect(data, len, index, hwy::SortAscending());                                    \
    }

extern "C" {
HIGHWAY(i16, int16_t)
HIGHWAY(i32, int32_t)
HIGHWAY(u64, uint64_t)
HIGHWAY(f32, float)
HIGHWAY(f64, double)

// The better a target, the lower its bit.
void vq_hold_to_avx2(bool is_held) { hwy::DisableTargets(is_held ? HWY_AVX2 - 1 : 0); }
}
