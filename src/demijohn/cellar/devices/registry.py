"""The devices, and which batch each one floats in."""

import json
import secrets
import time
from dataclasses import dataclass

from demijohn.cellar.database import Cellar
from demijohn.cellar.devices.wire import TILT_COLORS
from demijohn.errors import InputError, listing, suggestion


@dataclass(frozen=True)
class Device:
    """`gravity_unit` and `temp_unit` are `auto`, or overrule what the device says."""

    id: int
    name: str
    secret: str
    gravity_unit: str
    temp_unit: str
    calibration: str | None

    @property
    def path(self) -> str:
        return f"/ingest/{self.secret}"

    @property
    def polynomial(self) -> list[float]:
        """SG from the angle, highest power first. Empty if the device's own gravity is used."""
        return list(json.loads(self.calibration or "[]"))


@dataclass(frozen=True)
class Assignment:
    id: int
    device_id: int
    device: str
    channel: str
    batch_id: int
    batch: str
    start: float
    stop: float | None

    @property
    def label(self) -> str:
        return f"{self.device} ({self.channel})" if self.channel else self.device


_ASSIGNMENTS = """
    SELECT assignments.id, device_id, devices.name AS device, batch_id, batches.name AS batch, start, stop,
           coalesce(channel, (SELECT channel FROM readings WHERE id = (
               SELECT min(first) FROM (SELECT (
                   SELECT id FROM readings WHERE device_id = devices.id AND channel = colors.value ORDER BY time LIMIT 1
               ) AS first FROM json_each(?1) AS colors))), '') AS channel
    FROM assignments JOIN devices ON devices.id = device_id JOIN batches ON batches.id = batch_id
"""
_CHANNELS = json.dumps([*TILT_COLORS])


def _new_secret() -> str:
    # 100 bits in signs that are hard to mistake, since people type this into a device.
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(21))


def add(cellar: Cellar, name: str) -> Device:
    with cellar.transaction():
        cellar.insert("devices", name=cellar.new_name("devices", "device", name), secret=_new_secret())
    return find(cellar, name)


def find(cellar: Cellar, name: str) -> Device:
    return cellar.named(Device, "devices", "device", name)


def by_id(cellar: Cellar, number: int) -> Device | None:
    return cellar.one(Device, "SELECT * FROM devices WHERE id = ?", number)


def by_secret(cellar: Cellar, secret: str) -> Device | None:
    return cellar.one(Device, "SELECT * FROM devices WHERE secret = ?", secret)


def every(cellar: Cellar) -> list[Device]:
    return cellar.all(Device, "SELECT * FROM devices ORDER BY name")


def renew_secret(cellar: Cellar, device: Device) -> Device:
    cellar.update("devices", device.id, {"secret": _new_secret()})
    return find(cellar, device.name)


def colors_heard(cellar: Cellar, device: Device) -> list[str]:
    heard = "SELECT 1 FROM readings WHERE device_id = ? AND channel = ? LIMIT 1"
    return [color for color in TILT_COLORS if cellar.value(heard, device.id, color)]


def assignments_of_batch(cellar: Cellar, batch_id: int) -> list[Assignment]:
    return cellar.all(Assignment, f"{_ASSIGNMENTS} WHERE batch_id = ?2 ORDER BY start", _CHANNELS, batch_id)


def assignments_of_device(cellar: Cellar, device: Device) -> list[Assignment]:
    return cellar.all(Assignment, f"{_ASSIGNMENTS} WHERE device_id = ?2 ORDER BY start", _CHANNELS, device.id)


def current_batches(cellar: Cellar, device: Device) -> list[str]:
    return [one.batch for one in assignments_of_device(cellar, device) if one.stop is None]


def assign(
    cellar: Cellar,
    device: Device,
    batch_id: int,
    color: str = "",
    start: float | None = None,
    stop: float | None = None,
) -> None:
    """From `start`, which is now by default, the device's readings are this batch's and no other's."""
    start = time.time() if start is None else start
    if stop is not None and stop <= start:
        raise InputError("The period must end after it starts.", "until")
    with cellar.transaction():
        color = _checked_color(cellar, device, color)
        for other in _on_channel(cellar, device, color):
            if other.stop is None and other.start < start and stop is None:
                cellar.update("assignments", other.id, {"stop": start})
            elif other.batch_id == batch_id and _overlap(other, start, stop):
                cellar.run("DELETE FROM assignments WHERE id = ?", other.id)  # the new period corrects it
            elif _overlap(other, start, stop):
                cause = f"{other.label} was in '{other.batch}' during that period"
                raise InputError(f"{cause}. If that is a mistake, unassign it there first.", "since")
        cellar.insert(
            "assignments", device_id=device.id, channel=color or None, batch_id=batch_id, start=start, stop=stop
        )


def release(cellar: Cellar, device: Device, color: str = "", at: float | None = None) -> None:
    with cellar.transaction():
        for other in _on_channel(cellar, device, _checked_color(cellar, device, color)):
            if other.stop is None:
                cellar.update("assignments", other.id, {"stop": max(other.start, time.time() if at is None else at)})


def resume(cellar: Cellar, ended: Assignment) -> None:
    """Take the end off a period, unless a later one has followed."""
    others = _on_channel(cellar, find(cellar, ended.device), ended.channel)
    if not any(other.id != ended.id and _overlap(other, ended.start, None) for other in others):
        cellar.update("assignments", ended.id, {"stop": None})


def unassign(cellar: Cellar, device: Device, batch_id: int, color: str = "") -> None:
    """Undo a mistake: the readings stay the device's, and are no longer the batch's."""
    with cellar.transaction():
        mistaken = [one for one in _on_channel(cellar, device, color) if one.batch_id == batch_id]
        if not mistaken:
            raise InputError(f"{device.name} has never been in that batch.", "batch")
        for one in mistaken:
            cellar.run("DELETE FROM assignments WHERE id = ?", one.id)


def remove(cellar: Cellar, device: Device) -> None:
    """With all that it has sent, so only if no batch has any of that."""
    with cellar.transaction():
        if used := dict.fromkeys(one.batch for one in assignments_of_device(cellar, device)):
            raise InputError(f"{device.name} holds the readings of {listing(used)}, so it is kept.", "device")
        cellar.run(
            "DELETE FROM corrections WHERE record = 'readings'"
            " AND record_id IN (SELECT id FROM readings WHERE device_id = ?)",
            device.id,
        )
        for table in ("readings", "payloads"):
            cellar.run(f"DELETE FROM {table} WHERE device_id = ?", device.id)
        cellar.run("DELETE FROM devices WHERE id = ?", device.id)


def _overlap(other: Assignment, start: float, stop: float | None) -> bool:
    return (stop is None or other.start < stop) and (other.stop is None or start < other.stop)


def _on_channel(cellar: Cellar, device: Device, color: str) -> list[Assignment]:
    return [one for one in assignments_of_device(cellar, device) if not color or one.channel in (color, "")]


def _checked_color(cellar: Cellar, device: Device, color: str) -> str:
    color, heard = color.casefold(), colors_heard(cellar, device)
    if color and color not in TILT_COLORS:
        raise InputError(f"No Tilt is {color}. {suggestion(color, TILT_COLORS)}", "color")
    if not color and len(heard) > 1:
        raise InputError(f"{device.name} relays several Tilts ({listing(heard)}). Name the color.", "color")
    return color or "".join(heard)
