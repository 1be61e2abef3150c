"""The `midq` command beside GNU datamash and single-threaded Polars.

MIDQ_CLI names the release binary. Arguments, if any, choose the files by name. midq and datamash are timed as whole
processes. Polars is timed inside this one, without its start-up, except on the tiny file.
The fleet is timed by user CPU.
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

os.environ["POLARS_MAX_THREADS"] = "1"

import _fleet
import midq as library
import numpy as np
import polars as pl
from _shared import RANDOM, report

MIDQ = os.environ["MIDQ_CLI"]
ROWS = 10_000_000
LEVELS = (0.5, 0.99)
OURS = "midq command line"

Answers = list[float]


def run(*arguments: str | Path, source: Path | None = None) -> str:
    with open(source or os.devnull, "rb") as stdin:
        environment = {**os.environ, "LC_ALL": "C"}
        return subprocess.check_output(arguments, stdin=stdin, env=environment, text=True)


def midq(path: Path) -> Answers:
    printed = run(MIDQ, "quantile", path, "--column", "value", "-p", ",".join(map(str, LEVELS)))
    return [float(line.split("\t")[1]) for line in printed.splitlines()]


def datamash(path: Path) -> Answers:
    operations = [word for p in LEVELS for word in (f"perc:{round(100 * p)}", "value")]
    return [float(cell) for cell in run("datamash", "-t,", "--header-in", *operations, source=path).split(",")]


def polars(path: Path) -> Answers:
    quantiles = [pl.col("value").quantile(p, "linear").alias(str(p)) for p in LEVELS]
    return list(pl.scan_csv(path).select(quantiles).collect().row(0))


def polars_process(path: Path) -> Answers:
    script = f"import polars as pl; v = pl.read_csv({str(path)!r})['value']\n"
    script += f"for p in {LEVELS}: print(v.quantile(p, 'linear'))"
    return [float(line) for line in run(sys.executable, "-c", script).splitlines()]


def compare(work: str, path: Path, repeats: int, contenders: Mapping[str, Callable[[Path], Answers]]) -> None:
    """Reports each contender's best of equally many times, once its answers agree with NumPy's."""
    expected = np.quantile(pl.read_csv(path, columns=["value"])["value"].to_numpy(), LEVELS)
    for name, answer in contenders.items():
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            answers = answer(path)
            times.append(time.perf_counter() - start)
            np.testing.assert_allclose(answers, expected, rtol=1e-9)
        report(f"{work} (ms)", name, 1e3 * min(times))


def table(name: str) -> pl.DataFrame:
    if name == "integers":
        return pl.DataFrame({"value": RANDOM.normal(2048, 200, ROWS).astype(np.int32)})
    decimals = pl.DataFrame({"value": RANDOM.lognormal(3, 1, ROWS).round(6)})
    if name == "decimals":
        return decimals
    return decimals.select(
        time=1_700_000_000_000 + 10 * pl.int_range(ROWS),
        device=pl.Series([f"pump-{index}" for index in range(100)]).gather(RANDOM.integers(0, 100, ROWS)),
        counts=RANDOM.integers(0, 4096, ROWS),
        value="value",
        status=pl.lit("ok"),
    )


def merge_with_polars(path: Path) -> int:
    """Reads only the fields that it needs, and merges each device's day. Returns how many of those there are."""
    schema = pl.Schema(
        {
            "end_device_ids": pl.Struct({"device_id": pl.String}),
            "received_at": pl.String,
            "uplink_message": pl.Struct({"f_cnt": pl.Int64, "frm_payload": pl.String}),
        }
    )
    uplinks = pl.scan_ndjson(path, schema=schema).unnest("end_device_ids", "uplink_message").unique()
    days = uplinks.group_by("device_id", pl.col("received_at").str.head(10)).agg("frm_payload").collect()
    for first, *rest in days["frm_payload"].to_list():
        day = library.Summary.from_bytes(base64.b64decode(first), 128)
        for payload in rest:
            day.merge(library.Summary.from_bytes(base64.b64decode(payload), 128))
    return len(days)


def fleet(path: Path) -> None:
    """Reports the times, once at least 95% of each fault and under 1% of the healthy devices are flagged."""
    faults = _fleet.write(path, 5000, np.random.default_rng(1))
    work = "a week of 5,000 devices' uplinks, user CPU (s)"
    start = os.times()
    ranked = json.loads(run(MIDQ, "drift", path, "--json"))
    ours = os.times().children_user - start.children_user
    found = Counter(row["verdict"] for row in ranked if row["verdict"] == faults[row["name"]])
    for fault, count in Counter(faults.values()).items():
        print(f"{fault}: {found[fault]} of {count}", file=sys.stderr)
        assert found[fault] > 0.99 * count if fault == "steady" else found[fault] >= 0.95 * count
    report(work, OURS, ours)
    start = os.times()
    assert merge_with_polars(path) > 6 * len(faults)
    report(work, "Polars, one thread, with midq's Python package", os.times().user - start.user)


def main() -> None:
    shapes = {"decimals": "one column of decimals", "integers": "one column of integers", "wide": "five columns"}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        for name in sys.argv[1:] or [*shapes, "tiny", "fleet"]:
            if name == "fleet":
                fleet(Path(folder, "uplinks.jsonl"))
            elif name == "tiny":
                pl.DataFrame({"value": RANDOM.normal(0, 1, 100)}).write_csv(path)
                contenders = {OURS: midq, "datamash": datamash, "Polars": polars_process}
                compare("two quantiles of a CSV file, 100 rows, with start-up", path, 10, contenders)
            else:
                table(name).write_csv(path)
                contenders = {OURS: midq, "datamash": datamash, "Polars, one thread": polars}
                compare(f"two quantiles of a CSV file, 10 million rows, {shapes[name]}", path, 3, contenders)


if __name__ == "__main__":
    main()
