"""Whether an app is serving a cellar. The lock is SQLite's, since every system frees that when its holder dies."""

import sqlite3
from pathlib import Path

from demijohn.errors import InputError


def claim(folder: Path, patience: float = 1.0) -> sqlite3.Connection:
    """Held until it is closed. Two apps on one cellar would take each other's jobs for abandoned."""
    lock = sqlite3.connect(folder / "serving.lock", timeout=patience, isolation_level=None, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.OperationalError:
        lock.close()
        raise InputError(f"Another Demijohn is serving the cellar in {folder}. Use that one, or stop it.") from None
    return lock


def is_served(folder: Path) -> bool:
    try:
        claim(folder, patience=0).close()
    except InputError:
        return True
    return False
