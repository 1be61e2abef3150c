"""Calls midq from Python with nothing but ctypes. See docs/languages.md."""

import ctypes
from ctypes import byref, c_char_p, c_double, c_int32, c_size_t, c_uint8, c_uint64, c_void_p, sizeof

OK = 0
METHOD_LINEAR = 13
FOCUS_EVEN = 0

midq = ctypes.CDLL("libmidq.so")
midq.midq_version.restype = c_char_p
midq.midq_status_message.restype = c_char_p
midq.midq_i32_summary_bytes.restype = c_size_t


class Estimate(ctypes.Structure):
    _fields_ = (("value", c_int32), ("lower", c_int32), ("upper", c_int32), ("rank_error", c_double))


def check(status: int) -> None:
    if status != OK:
        raise ValueError(midq.midq_status_message(status).decode())


def new_summary(capacity: int) -> "ctypes.Array[c_uint64]":
    """A summary's handle is the address of its storage, so the one array serves as both."""
    size: int = midq.midq_i32_summary_bytes(c_size_t(capacity))
    storage = (c_uint64 * ((size + 7) // 8))()
    check(midq.midq_i32_summary_init(storage, c_size_t(sizeof(storage)), FOCUS_EVEN, byref(c_void_p())))
    return storage


print("midq", midq.midq_version().decode())

# ctypes passes a bare int as a C int, so each size_t and double says its type.
latencies = (c_double * 6)(12, 48, 15, 11, 230, 14)
p90 = c_double()
check(midq.midq_f64_quantile(latencies, c_size_t(len(latencies)), c_double(0.9), METHOD_LINEAR, byref(p90)))
print(f"p90 is {p90.value:.1f}")

sent = new_summary(80)
readings = (c_int32 * 3600)(*(500 + second % 20 for second in range(3600)))
check(midq.midq_i32_summary_extend(sent, readings, c_size_t(len(readings))))

payload = (c_uint8 * 51)()
written = c_size_t()
check(midq.midq_i32_summary_encode(sent, payload, c_size_t(len(payload)), byref(written)))

received = new_summary(80)
p95 = Estimate()
check(midq.midq_i32_summary_decode(received, payload, written))
check(midq.midq_i32_summary_quantile(received, c_double(0.95), byref(p95)))
print(f"p95 is {p95.value}, and certainly from {p95.lower} to {p95.upper}")

payload[5] ^= 1
try:
    check(midq.midq_i32_summary_decode(received, payload, written))
except ValueError as error:
    print("refused:", error)
