"""A simulated week of hourly uplinks, as The Things Stack exports them, with faults in some devices."""

import base64
import datetime
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import midq
import numpy as np

HOURS = 7 * 24
READINGS_AN_HOUR = 360
START = datetime.datetime(2024, 3, 4)
# Each is in one device of fifty.
FAULTS = ("stuck", "railed", "silent", "drifted", "creeping")
UPLINK = (
    '{"end_device_ids":{"device_id":"%s","application_ids":{"application_id":"pumps"},"dev_eui":"%016X",'
    '"dev_addr":"%08X"},"received_at":"%s","uplink_message":{"f_port":1,"f_cnt":%d,"frm_payload":"%s",'
    '"rx_metadata":[{"gateway_ids":{"gateway_id":"roof"},"rssi":-97,"channel_rssi":-97,"snr":7.25}],'
    '"settings":{"data_rate":{"lora":{"bandwidth":125000,"spreading_factor":9}},"frequency":"868100000"},'
    '"consumed_airtime":"0.390144s"}}\n'
)


def payloads(fault: str, random: np.random.Generator) -> Iterator[str | None]:
    """One device's. It has its own level, noise and daily cycle, and its level wanders from day to day."""
    noise = random.uniform(5, 60)
    hours = np.arange(HOURS)
    wander = random.normal(0, noise * random.uniform(0.05, 0.25), 7).repeat(24)
    cycle = noise * random.uniform(0, 1.5) * np.sin(hours * np.pi / 12 + random.uniform(0, 7))
    level = random.uniform(1000, 3000) + wander + cycle
    onset = int(random.integers(3 * 24, 6 * 24))
    change = random.choice([-1, 1]) * noise * random.uniform(3, 6)
    if fault == "drifted":
        level[onset:] += change
    if fault == "creeping":
        level += change * hours / HOURS
    readings: Any = level[:, None] + noise * random.standard_t(8, (HOURS, READINGS_AN_HOUR))
    if fault == "stuck":
        readings[onset:] = readings[onset, 0]
    if fault == "railed":
        readings[onset:][random.random(readings[onset:].shape) < 0.04] = 4095
    for hour, values in enumerate(readings.clip(0, 4095).astype(np.uint16)):
        if random.random() < 0.03 or (fault == "silent" and hour >= onset):
            yield None
            continue
        summary = midq.Summary(dtype=np.uint16, capacity=82)
        summary.extend(values)
        yield base64.b64encode(summary.to_bytes(51)).decode()


def write(path: Path, devices: int, random: np.random.Generator) -> dict[str, str]:
    """Returns each device's fault, or "steady". Of the uplinks, 3% are lost and 1% are delivered twice."""
    faults = {f"pump-{index}": FAULTS[index % 50] if index % 50 < len(FAULTS) else "steady" for index in range(devices)}
    weeks = [list(payloads(fault, random)) for fault in faults.values()]
    with path.open("w") as file:
        for hour in range(HOURS):
            for index, (name, week) in enumerate(zip(faults, weeks, strict=True)):
                if week[hour]:
                    time = START + datetime.timedelta(hours=hour + index / devices)
                    line = UPLINK % (name, index, index, time.isoformat() + "Z", hour + 1, week[hour])
                    file.write(line * (2 if random.random() < 0.01 else 1))
    return faults
