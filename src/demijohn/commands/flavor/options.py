"""Options that several flavor commands have."""

from pathlib import Path
from typing import Annotated

from demijohn.commands.declaration import Option
from demijohn.errors import InputError


def _pair(text: str) -> tuple[str, str]:
    attribute, _, header = (part.strip() for part in text.partition("="))
    if not (attribute and header):
        raise InputError(f"write it as ATTRIBUTE=HEADER, such as bitterness=taste_bitter, not '{text}'.")
    return attribute, header


def column_of(what: str) -> Option:
    return Option(f"The column that has the {what}.", metavar="COLUMN", section="Columns")


Model = Annotated[Path, Option("A model that fit saved.", reads="model", positional=True)]
Chemistry = Annotated[
    Path, Option("Lab results: a row per sample, a column per compound.", reads="table", positional=True)
]
Sensory = Annotated[Path, Option("Scores: a row per sample, a column per attribute.", reads="table", positional=True)]
Id = Annotated[str | None, Option("The column that names the samples; the first by default.", metavar="COLUMN")]
Style = Annotated[str | None, Option("The column that names each sample's style.", metavar="COLUMN")]
Pairs = Annotated[
    tuple[tuple[str, str], ...],
    Option(
        "A panel attribute and its column in the reviews, where their names differ.",
        metavar="ATTRIBUTE=HEADER",
        parse=_pair,
        section="Panel and reviews",
    ),
]
