"""An exact quantile of an array that is spread over a Dask cluster, in two passes that move almost none of it.

    python cluster.py [SCHEDULER]

Without a scheduler's address, it starts two worker processes on this machine.
"""

import operator
import sys
from typing import Any

import dask
import dask.array
import midq
import numpy as np
from distributed import Client, LocalCluster


def merged(parts: list[Any]) -> Any:
    """Adds delayed summaries or second passes in pairs, so that no task holds more than two."""
    while len(parts) > 1:
        pairs = [dask.delayed(operator.add)(a, b) for a, b in zip(parts[::2], parts[1::2], strict=False)]
        parts = pairs + parts[2 * len(pairs) :]
    return parts[0].compute()


def summarise(array: Any) -> midq.Summary:
    """The first pass. Each partition sends a few kilobytes, however long it is."""
    blocks = array.to_delayed().ravel()
    summary: midq.Summary = merged([dask.delayed(midq.Summary)(block, focus="tails") for block in blocks])
    return summary


def exact_quantile(array: Any, plan: midq.SecondPass) -> float:
    """The second pass. Each partition sends its counts and its values between the summary's bounds."""
    blocks = array.to_delayed().ravel()
    return float(merged([dask.delayed(plan.scan)(block) for block in blocks]).quantile())


def report(latencies: Any) -> None:
    summary = summarise(latencies)
    # Only to check the answers, this example gathers all its data in one place.
    everything = latencies.compute()
    for p in 0.5, 0.999:
        estimate, plan = summary.quantile(p), midq.SecondPass(summary, p)
        exact = exact_quantile(latencies, plan)
        print(f"p = {p}: {estimate.lower:.4f} to {estimate.upper:.4f}; exactly {exact:.4f} from {plan.room} at most")
        assert estimate.lower <= np.quantile(everything, p, method="inverted_cdf") <= estimate.upper
        np.testing.assert_allclose(exact, np.quantile(everything, p), rtol=1e-14)
    print(f"{summary.count} values in {latencies.npartitions} partitions: NumPy agrees")


def main() -> None:
    latencies = dask.array.random.default_rng(1).lognormal(3, 1, size=2_200_000, chunks=200_000)
    if len(sys.argv) > 1:
        with Client(sys.argv[1]):
            report(latencies)
    else:
        local = LocalCluster(n_workers=2, threads_per_worker=1, processes=True, dashboard_address=None)
        with local, Client(local):
            report(latencies)


if __name__ == "__main__":
    main()
