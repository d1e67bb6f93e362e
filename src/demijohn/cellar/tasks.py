"""Long jobs that the web app has started. Their state is here, so that it survives a reload."""

import json
import shutil
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from demijohn.cellar.database import Cellar

Status = Literal["preparing", "waiting", "running", "done", "failed", "cancelled"]

_KEPT = 200


@dataclass(frozen=True)
class Task:
    """`field` is the option at fault, if the task failed on its input."""

    id: int
    command: str
    typed: str
    created: float
    status: Status
    step: str
    progress: float | None
    message: str
    field: str | None

    @property
    def is_open(self) -> bool:
        return self.status in ("preparing", "waiting", "running")

    @property
    def values(self) -> dict[str, list[str]]:
        return dict(json.loads(self.typed))


def folder_of(cellar: Cellar, number: int) -> Path:
    return cellar.folder / "tasks" / str(number)


def create(cellar: Cellar, command: str) -> int:
    """A task with an empty folder. The oldest ones make room."""
    with cellar.transaction():
        number = cellar.insert("tasks", command=command, typed="{}", created=time.time(), status="preparing")
        old = cellar.all(Task, "SELECT * FROM tasks WHERE id <= ?", number - _KEPT)
    for task in old:
        if not task.is_open:
            discard(cellar, task.id)
    shutil.rmtree(folder_of(cellar, number), ignore_errors=True)  # a new cellar in an old folder starts at 1 again
    folder_of(cellar, number).mkdir(parents=True)
    return number


def queue(cellar: Cellar, number: int, typed: Mapping[str, list[str]]) -> None:
    cellar.update("tasks", number, {"typed": json.dumps(typed), "status": "waiting"})


def discard(cellar: Cellar, number: int) -> None:
    with cellar.transaction():
        cellar.run("DELETE FROM tasks WHERE id = ?", number)
    shutil.rmtree(folder_of(cellar, number), ignore_errors=True)


def last_number(cellar: Cellar) -> int:
    return int(cellar.value("SELECT seq FROM sqlite_sequence WHERE name = 'tasks'") or 0)


def forget_all(cellar: Cellar, last: int) -> None:
    """After a restore, since a backup lacks its runs' files. No number up to `last` is given out again."""
    with cellar.transaction():
        cellar.run("INSERT OR REPLACE INTO tasks (id, command, typed, created) VALUES (?, '', '{}', 0)", last)
        cellar.run("DELETE FROM tasks")
    shutil.rmtree(cellar.folder / "tasks", ignore_errors=True)


def end(cellar: Cellar, number: int, status: Status, message: str = "", field: str | None = None) -> None:
    """The first ending stands, so that a job that is cancelled as it finishes has one outcome."""
    with cellar.transaction():
        if (task := by_id(cellar, number)) and task.is_open:
            cellar.update("tasks", number, {"status": status, "message": message, "field": field})


def by_id(cellar: Cellar, number: int) -> Task | None:
    return cellar.one(Task, "SELECT * FROM tasks WHERE id = ?", number)


def with_status(cellar: Cellar, status: Status) -> list[Task]:
    return cellar.all(Task, "SELECT * FROM tasks WHERE status = ? ORDER BY id", status)


def recent(cellar: Cellar, group: str, count: int = 10) -> list[Task]:
    return cellar.all(Task, "SELECT * FROM tasks WHERE command LIKE ? ORDER BY id DESC LIMIT ?", f"{group} %", count)
