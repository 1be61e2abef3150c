"""Runs js/formatter.js under Duktape, and compares it with the library and with the data itself."""

import binascii
import bisect
import collections
import functools
import itertools
import json
import math
import random
import struct
import subprocess
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

import library

HERE = Path(__file__).parent
FORMATTER = HERE.parent / "formatter.js"
PERCENTILES = [0, 0.1, 5, 25, 50, 75, 95, 99, 99.99, 100]
# From docs/format.md.
EXAMPLE = "22 08 A9 40 1C 20 65 44 CA 92 4A"


def run(payloads, percentiles=PERCENTILES, layouts=()):
    """The formatter's result for each payload, each on a port of its own. With no percentiles, it is as shipped."""
    setup = f"var CASES = {json.dumps([{'hex': it.hex(), 'fPort': port} for port, it in enumerate(payloads)])};"
    if layouts:
        setup += f"BARE_PORTS = {json.dumps(dict(enumerate(layouts)))};"
    if percentiles:
        setup += f"PERCENTILES = {percentiles};"
    with tempfile.NamedTemporaryFile("w", suffix=".js") as cases:
        print(setup, file=cases, flush=True)
        command = ["duk", FORMATTER, cases.name, HERE / "driver.js"]
        lines = subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=600).stdout.splitlines()
    assert len(lines) == len(payloads)
    # JavaScript has only doubles, so a long run of digits stands for the nearest one.
    return [json.loads(line, parse_int=lambda it: int(it) if abs(int(it)) < 2**53 else float(it)) for line in lines]


def sealed(body):
    return bytes(body) + binascii.crc_hqx(bytes(body), 0xFFFF).to_bytes(2)


def number(shown):
    if isinstance(shown, str):
        return float(shown) if "Infinity" in shown else int(shown)
    return shown


def readings(rng, element, count):
    """Sensor noise, a long tail or any bits at all, of which the last two reach the ends of the type."""
    bits, style = int(element[1:]), rng.choice(["noise", "noise", "tail", "bits"])
    spread = 2.0 ** rng.uniform(-1, bits - 5 if element[0] != "f" else 12)
    draw = (lambda: rng.gauss(3, 1) * spread) if style == "noise" else (lambda: rng.lognormvariate(0, 2) * spread)
    if element[0] == "f":
        code = "f" if bits == 32 else "d"
        if style == "bits":
            values = struct.unpack(f"{count}{code}", rng.randbytes(count * bits // 8))
            odd = [math.inf, -math.inf, -0.0, 2.0 ** (-149 if bits == 32 else -1074), math.nan]
            return [*values, *rng.sample(odd, rng.randrange(3))]
        sign = rng.choice([1, -1])
        return list(
            struct.unpack(f"{count}{code}", struct.pack(f"{count}{code}", *(sign * draw() for _ in range(count))))
        )
    least = -(2 ** (bits - 1)) if element[0] == "i" else 0
    most = least + 2**bits - 1
    if style == "bits":
        return [rng.randint(least, most) for _ in range(count)] + rng.sample([least, most], rng.randrange(3))
    start = rng.choice([0, least, -100, min(2**53 - 20, most // 2)])
    return [min(most, max(least, start + round(draw()))) for _ in range(count)]


Sample = collections.namedtuple("Sample", "payload values through")


@functools.cache
def samples():
    """Payloads of every type and kind, with the values behind each and the count at or below each value."""
    rng, made = random.Random(17), []
    for element in library.TYPES * 100:
        summary = library.Summary(element, rng.choice([8, 20, 40, 82]), focus=rng.randrange(2))
        values = readings(rng, element, rng.choice([0, 1, 2, 5, 30, 300, 1000, 3000]))
        most_repeats = rng.choice([1, 1, 1, 2**12, 2**22, 2**30, 2**48])
        counts = collections.Counter()
        for place, value in enumerate(values):
            # A count of 32 bits, in a total that has no more, is decoded into a form of its own.
            repeats = 2**31 + 2**15 if (place, most_repeats) == (100, 2**12) else rng.randint(1, most_repeats)
            if summary.attempt("push_count", value, repeats) == library.midq.MIDQ_OK:
                counts[value] += repeats
        values = sorted(counts)
        through = list(itertools.accumulate(counts[value] for value in values))
        for budget in [4000, rng.randrange(8, 51), 51, rng.randrange(52, 243), rng.randrange(20, 100), 4000]:
            if payload := summary.encode(budget):
                made.append(Sample(payload, values, through))
                # Counts that have been rounded once are then written as the counted kind.
                if budget > 51 and rng.randrange(2):
                    summary.call("decode", payload, len(payload))
    return made


@functools.cache
def frames():
    """Bare payloads, and frames of one type or two, each with its channels' types."""
    rng, made = random.Random(3), []
    summaries = [library.decode(sample.payload) for sample in samples()]
    by_type = {element: [it for it in summaries if it.element == element] for element in library.TYPES}
    while len(made) < 1000:
        groups = [
            rng.sample(by_type[it], rng.choice([1, 1, 3])) for it in rng.sample(library.TYPES, rng.choice([1, 2]))
        ]
        parts = [library.encode_frame(group, len(group) * rng.choice([11, 20, 51, 80])) for group in groups]
        if all(parts):
            made.append((b"".join(parts), [summary.element for group in groups for summary in group]))
    return made


def damaged(rng, original):
    """With a few bits flipped, often in the header, and now and then a byte added."""
    body = bytearray(original)
    for _ in range(rng.choice([1, 1, 2, 5])):
        body[rng.randrange(min(len(body), rng.choice([16, 250])))] ^= 1 << rng.randrange(8)
    return bytes(body) + bytes(rng.randrange(20) == 0)


def kept_payloads():
    """Those that every release must open."""
    files = sorted((HERE.parent.parent / "tests/summary").glob("version_*.txt"))
    return [bytes.fromhex(line.split()[-1]) for file in files for line in file.read_text().splitlines()]


@functools.cache
def results():
    return run([sample.payload for sample in samples()])


class Formatter(unittest.TestCase):
    def assert_describes(self, data, summary, payload):
        expected = summary.describe(PERCENTILES)
        for name, ours in data.items():
            # Each makes its own guess within the bounds.
            if isinstance(ours, dict):
                value = number(ours["value"])
                self.assertTrue(number(ours["lower"]) <= value <= number(ours["upper"]), (payload.hex(), ours))
                if summary.element[0] != "f":
                    self.assertEqual(repr(ours["value"]), repr(library.shown(int(value))), payload.hex())
                expected[name]["value"] = ours["value"]
        self.assertEqual(data, expected, payload.hex())

    def assert_frames_agree(self, frames):
        """Returns how many of the frames were accepted."""
        layouts = [[{"name": f"c{at}", "type": it} for at, it in enumerate(elements)] for _, elements in frames]
        accepted = 0
        for (frame, elements), output in zip(frames, run([it for it, _ in frames], layouts=layouts), strict=True):
            summaries = library.decode_frame(frame, elements)
            self.assertEqual(
                list(output), ["errors" if isinstance(summaries, str) else "data"], (frame.hex(), elements)
            )
            if "data" in output:
                accepted += 1
                for data, summary in zip(output["data"].values(), summaries, strict=True):
                    self.assert_describes(data, summary, frame)
        return accepted

    def assert_agrees(self, payloads, outputs):
        """Returns how many of the payloads were accepted."""
        accepted = 0
        for payload, output in zip(payloads, outputs, strict=True):
            summary = library.decode(payload)
            if isinstance(summary, str):
                self.assertEqual(list(output), ["errors"], payload.hex())
                continue
            accepted += 1
            self.assertEqual(list(output), ["data"], (payload.hex(), output))
            self.assert_describes(output["data"], summary, payload)
        return accepted

    def test_it_fits_the_things_stack(self):
        self.assertLess(FORMATTER.stat().st_size, 40_000)

    def test_the_example_of_the_format_page(self):
        (output,) = run([bytes.fromhex(EXAMPLE)], percentiles=None)
        exact = {f"p{p}": dict.fromkeys(["value", "lower", "upper"], 512 if p <= 50 else 900) for p in (5, 50, 95, 99)}
        self.assertEqual(output, {"data": {"type": "u16", "count": 10, "refused": 0, "min": 512, "max": 900} | exact})

    def test_it_agrees_with_the_library(self):
        self.assertGreater(self.assert_agrees([sample.payload for sample in samples()], results()), 3000)

    def test_it_opens_the_payloads_of_every_version(self):
        payloads = kept_payloads()
        self.assertGreater(len(payloads), 200)
        self.assertEqual(self.assert_agrees(payloads, run(payloads)), len(payloads))

    def test_bounds_hold_and_estimates_are_about_as_good_as_the_library_s(self):
        errors = collections.defaultdict(collections.Counter)
        for (payload, values, through), output in zip(samples(), results(), strict=True):
            theirs = library.decode(payload).describe(PERCENTILES)
            for percent in PERCENTILES if values else []:
                rank = max(1, math.ceil(through[-1] * Fraction(str(percent)) / 100))
                ours = output["data"][f"p{percent}"]
                truth = values[bisect.bisect_left(through, rank)]
                self.assertTrue(number(ours["lower"]) <= truth <= number(ours["upper"]), payload.hex())
                for who, answer in [("ours", ours), ("theirs", theirs[f"p{percent}"])]:
                    places = [find(values, number(answer["value"])) for find in (bisect.bisect_left, bisect.bisect)]
                    below, at_or_below = (through[place - 1] if place else 0 for place in places)
                    errors[percent][who] += max(0, below + 1 - rank, rank - at_or_below) / through[-1]
        for percent in (5, 50, 95, 99):
            self.assertLess(errors[percent]["ours"], 1.25 * errors[percent]["theirs"], percent)

    def test_damage_is_refused_with_the_library_s_error(self):
        rng, payloads = random.Random(1), [b"", b"\x22", b"\x22\x08\xa8", sealed(b"\x32\x08"), sealed(b"\x02\x08")]
        for sample in rng.sample(samples(), 1000):
            flipped = bytearray(sample.payload)
            flipped[rng.randrange(len(flipped))] ^= 1 << rng.randrange(8)
            cut = rng.randrange(len(flipped) - 2)
            payloads += [bytes(flipped), sample.payload[:cut], sealed(sample.payload[:cut]), sample.payload + b"\x01"]
        for payload, output in zip(payloads, run(payloads), strict=True):
            self.assertEqual(
                [error.split(":")[0] for error in output["errors"]], [library.decode(payload)], payload.hex()
            )

    def test_damage_under_a_good_checksum_is_judged_as_the_library_does(self):
        rng = random.Random(2)
        originals = [it for it in kept_payloads() * 20 + [sample.payload for sample in samples()] if len(it) < 250]
        payloads = [sealed(damaged(rng, original[:-2])) for original in rng.choices(originals, k=6000)]
        accepted = self.assert_agrees(payloads, run(payloads))
        self.assertTrue(1000 < accepted < 5000, accepted)

    def test_bare_payloads_and_frames_agree_with_the_library(self):
        self.assertEqual(self.assert_frames_agree(frames()), len(frames()))

    def test_damaged_frames_are_judged_as_the_library_does(self):
        rng = random.Random(4)
        cut = [(frame[: rng.randrange(len(frame))], elements) for frame, elements in frames()[:300]]
        self.assertEqual(self.assert_frames_agree(cut), 0)
        accepted = self.assert_frames_agree([(damaged(rng, frame), elements) for frame, elements in frames()])
        self.assertTrue(100 < accepted < 900, accepted)

    def test_a_port_that_is_set_wrongly_gives_a_helpful_error(self):
        whole, bare = (bytes.fromhex(it) for it in (EXAMPLE, "81 15 28 03 84 0C A8 99 40"))
        right, *wrong = run([bare, bare, whole, bare], layouts=["u16", None, "u16", "u8"])
        self.assertEqual([right], run([whole]))
        for output in wrong:
            self.assertIn("BARE_PORTS", output["errors"][0])


if __name__ == "__main__":
    unittest.main()
