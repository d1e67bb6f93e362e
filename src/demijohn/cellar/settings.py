"""What the user has chosen for the whole cellar."""

import hashlib
import hmac
import json
import secrets
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from demijohn.cellar.database import Cellar
from demijohn.errors import InputError
from demijohn.limits.cellar import PASSWORD_LENGTH
from demijohn.recipe.display import Display


@dataclass(frozen=True)
class Settings:
    """`notify` holds Apprise addresses. `password` is a salt and a hash, never the password."""

    units: Literal["metric", "us"] = "metric"
    gravity: Literal["sg", "plato", "brix"] = "sg"
    equipment: str = ""
    notify: tuple[str, ...] = ()
    password: str = ""

    @property
    def display(self) -> Display:
        return Display(self.units, self.gravity)


def read(cellar: Cellar) -> Settings:
    stored = {name: json.loads(value) for name, value in cellar.run("SELECT name, value FROM settings")}
    settings = Settings(**stored)
    return replace(settings, notify=tuple(settings.notify))


def change(cellar: Cellar, **choices: Any) -> Settings:
    with cellar.transaction():
        settings = replace(read(cellar), **choices)
        rows = [(name, json.dumps(value)) for name, value in asdict(settings).items()]
        cellar.connection.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)
    return settings


def _hashed(password: str, salt: str) -> str:
    return hashlib.scrypt(password.encode(), salt=bytes.fromhex(salt), n=2**14, r=8, p=5).hex()


def set_password(cellar: Cellar, password: str) -> None:
    if len(password) not in PASSWORD_LENGTH:
        raise InputError(f"A password takes {PASSWORD_LENGTH} characters.", "password")
    salt = secrets.token_hex(16)
    change(cellar, password=f"{salt}:{_hashed(password, salt)}")


def is_password(settings: Settings, password: str) -> bool:
    salt, _, expected = settings.password.partition(":")
    return bool(expected) and hmac.compare_digest(_hashed(password, salt), expected)
