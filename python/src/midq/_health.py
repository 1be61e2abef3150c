"""Which of a fleet's sensors are sick."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from numpy.typing import ArrayLike

from ._native import Sample, Summary, judge_fleet
from ._results import Finding

Name = TypeVar("Name")
Readings = Summary | Sample | ArrayLike | None


def health(devices: Mapping[Name, Mapping[int, Readings] | Sequence[Readings]]) -> dict[Name, list[Finding]]:
    """Judges each period of each device against its earlier ones, by limits that it learns from the whole fleet.

    A device has a summary or an array for each period, such as a day: in a list, or in a mapping from the period's
    number. A period that is absent, None or an empty summary has no finding, and may count in the `silence` before it.
    """
    histories = [
        sorted(
            (number, readings)
            for number, readings in (periods.items() if isinstance(periods, Mapping) else enumerate(periods))
            if readings is not None and not (isinstance(readings, Summary) and readings.count == 0)
        )
        for periods in devices.values()
    ]
    return dict(zip(devices, judge_fleet(histories), strict=True))
