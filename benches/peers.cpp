// The C++ peers, under names that the Rust benchmark can call.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#ifdef WITH_HIGHWAY
#include <hwy/contrib/sort/vqsort.h>
#define HIGHWAY(name, T)                                                                          \
    void vq_##name##_sort(T *data, size_t len) { hwy::VQSort(data, len, hwy::SortAscending()); }  \
    void vq_##name##_select(T *data, size_t len, size_t index) {                                  \
        hwy::VQSelect(data, len, index, hwy::SortAscending());                                    \
    }
#else
#define HIGHWAY(name, T)
#endif

#define PEERS(name, T)                                                                            \
    void std_##name##_sort(T *data, size_t len) { std::sort(data, data + len); }                  \
    void std_##name##_select(T *data, size_t len, size_t index) {                                 \
        std::nth_element(data, data + index, data + len);                                         \
    }                                                                                             \
    HIGHWAY(name, T)

extern "C" {
PEERS(i16, int16_t)
PEERS(u16, uint16_t)
PEERS(i32, int32_t)
PEERS(u32, uint32_t)
PEERS(i64, int64_t)
PEERS(u64, uint64_t)
PEERS(f32, float)
PEERS(f64, double)
}
