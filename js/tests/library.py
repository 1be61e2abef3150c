"""The C library, as the oracle of the formatter's tests. MIDQ_PREFIX names its prefix."""

import math
import os
from fractions import Fraction
from pathlib import Path

from cffi import FFI

PREFIX = Path(os.environ["MIDQ_PREFIX"])
TYPES = ["i16", "u16", "i32", "u32", "i64", "u64", "f32", "f64"]

ffi = FFI()
ffi.cdef((PREFIX / "include/midq.cdef").read_text())
midq = ffi.dlopen(str(PREFIX / "lib/libmidq.so"))
REFUSALS = {
    midq.MIDQ_ERROR_TRUNCATED: "Truncated",
    midq.MIDQ_ERROR_CORRUPT: "Corrupt",
    midq.MIDQ_ERROR_NEWER_VERSION: "NewerVersion",
}


def c_type(element):
    bits = element[1:]
    return {"i": f"int{bits}_t", "u": f"uint{bits}_t", "f": "float" if bits == "32" else "double"}[element[0]]


class Summary:
    def __init__(self, element, capacity, focus=0):
        self.element = element
        size = getattr(midq, f"midq_{element}_summary_bytes")(capacity)
        self.storage = ffi.new("uint64_t[]", (size + 7) // 8)
        handle = ffi.new(f"midq_{element}_summary **")
        assert getattr(midq, f"midq_{element}_summary_init")(self.storage, size, focus, handle) == midq.MIDQ_OK
        self.handle = handle[0]

    def attempt(self, verb, *arguments):
        return getattr(midq, f"midq_{self.element}_summary_{verb}")(self.handle, *arguments)

    def call(self, verb, *arguments):
        status = self.attempt(verb, *arguments)
        assert status == midq.MIDQ_OK, (verb, ffi.string(midq.midq_status_message(status)))

    def encode(self, budget):
        """None if the budget is too small."""
        out, written = ffi.new("uint8_t[]", budget), ffi.new("size_t *")
        is_written = self.attempt("encode", out, budget, written) == midq.MIDQ_OK
        return bytes(out[0 : written[0]]) if is_written else None

    def describe(self, percentiles):
        """What the formatter should give."""
        info = ffi.new("midq_summary_info *")
        self.call("info", info)
        data = {"type": self.element, "count": shown(info.count), "refused": shown(info.refused)}
        if info.count == 0:
            return data | dict.fromkeys(["min", "max", *(f"p{percent}" for percent in percentiles)])
        ends = ffi.new(f"{c_type(self.element)}[2]")
        self.call("range", ends, ends + 1)
        data |= {"min": shown(ends[0]), "max": shown(ends[1])}
        out = ffi.new(f"midq_{self.element}_ratio_estimate *")
        for percent in percentiles:
            self.call("quantile_ratio", (Fraction(str(percent)) / 100).as_integer_ratio(), out)
            data[f"p{percent}"] = {field: shown(getattr(out, field)) for field in ("value", "lower", "upper")}
        return data


def shown(number):
    """A string where JSON's numbers would not do."""
    if isinstance(number, int):
        return number if abs(number) < 2**53 else str(number)
    return {math.inf: "Infinity", -math.inf: "-Infinity"}.get(number, number)


def decode(payload):
    """The summary, or the name of the error."""
    info = ffi.new("midq_payload_info *")
    status = midq.midq_summary_inspect(payload, len(payload), info)
    if status != midq.MIDQ_OK:
        return REFUSALS[status]
    summary = Summary(TYPES[info.element_type], info.storage_bytes // 12 + 8)
    summary.call("decode", payload, len(payload))
    return summary


def encode_frame(summaries, budget):
    """The summaries have one type. None if the budget is too small."""
    out, written = ffi.new("uint8_t[]", budget), ffi.new("size_t *")
    encode = getattr(midq, f"midq_{summaries[0].element}_frame_encode")
    status = encode([summary.handle for summary in summaries], len(summaries), out, budget, written)
    assert written[0] <= budget, f"a frame of {written[0]} bytes was written for a budget of {budget}"
    return bytes(out[0 : written[0]]) if status == midq.MIDQ_OK else None


def decode_frame(frame, elements):
    """A summary for each channel, or the name of the error."""
    lengths = ffi.new("size_t[]", len(elements))
    status = midq.midq_frame_split(frame, len(frame), [TYPES.index(it) for it in elements], len(elements), lengths)
    if status != midq.MIDQ_OK:
        return REFUSALS[status]
    summaries = []
    for element, length in zip(elements, lengths, strict=True):
        summaries.append(Summary(element, 8 + 8 * length))
        summaries[-1].call("decode_bare", frame, length)
        frame = frame[length:]
    return summaries
