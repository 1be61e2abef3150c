"""An exact quantile of an array that is spread over a Dask cluster, in two passes that move almost none of it.

    python cluster.py [SCHEDULER]

Without a scheduler's address, it starts two worker processes on this machine.
"""

import sys
from typing import Any

import dask.array
import midq
import numpy as np
from distributed import Client, LocalCluster


def report(latencies: Any) -> None:
    levels = [0.5, 0.999]
    estimates, exact = midq.Summary(latencies, focus="tails").quantile(levels), midq.quantile(latencies, levels)
    for p, lower, upper, value in zip(levels, estimates.lower, estimates.upper, exact, strict=True):
        print(f"p = {p}: {lower:.4f} to {upper:.4f} from one pass; exactly {value:.4f} from two")

    # Only to check the answers, this example gathers all its data in one place.
    everything = latencies.compute()
    left = np.quantile(everything, levels, method="inverted_cdf")
    assert all(estimates.lower <= left) and all(left <= estimates.upper)
    np.testing.assert_allclose(exact, np.quantile(everything, levels), rtol=1e-14)
    print(f"{latencies.size} values in {latencies.npartitions} partitions: NumPy agrees")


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
