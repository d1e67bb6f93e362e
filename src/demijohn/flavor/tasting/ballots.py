"""Coded glasses in balanced order: a sheet for the server, and a ballot for each taster."""

from dataclasses import dataclass

import numpy as np

from demijohn.files import PathLike
from demijohn.flavor.tasting.protocols import Protocol, protocol_named
from demijohn.limits import flavor as limits
from demijohn.report import Block, Figure, Figures, Note, Rows, Section
from demijohn.tables import write_table

_CODES = np.arange(100, 1000)


@dataclass(frozen=True)
class Ballot:
    order: str
    codes: tuple[str, ...]


@dataclass(frozen=True)
class Ballots:
    """`samples` are the names of A and B."""

    protocol: Protocol
    samples: tuple[str, str]
    attribute: str
    ballots: tuple[Ballot, ...]

    def answer(self, ballot: Ballot) -> str:
        """The code, or codes, to count."""
        order, codes = ballot.order, ballot.codes
        of = {letter: [code for code, one in zip(codes, order, strict=True) if one == letter] for letter in "AB"}
        match self.protocol.name:
            case "triangle":
                return min(of.values(), key=len)[0]
            case "tetrad":
                return " or ".join(" + ".join(pair) for pair in of.values())
            case "duo-trio":
                return of[order[0]][1]
        return of["B"][0]

    def serving_sheet(self) -> tuple[list[str], list[list[str]]]:
        names = dict(zip("AB", self.samples, strict=True))
        glasses = [f"Glass {place}" for place in range(1, len(self.protocol.orders[0]) + 1)]
        rows = [
            [
                str(number),
                *(f"{code}: {names[letter]}" for code, letter in zip(ballot.codes, ballot.order, strict=True)),
                self.answer(ballot),
            ]
            for number, ballot in enumerate(self.ballots, 1)
        ]
        return ["Taster", *glasses, "Count this answer"], rows

    def records(self) -> list[dict[str, object]]:
        return [{**vars(ballot), "answer": self.answer(ballot)} for ballot in self.ballots]

    def save(self, path: PathLike) -> None:
        """Write the serving sheet."""
        write_table(path, *self.serving_sheet())

    def blocks(self, *, page_only: bool = False) -> list[Block]:
        """The ballots start a page of their own, so that they can be printed without the answers."""
        question = self.protocol.question.format(attribute=self.attribute)
        slips: list[Block] = [
            Section(
                f"Taster {number}",
                [Note(f"Taste from left to right. {question} If you can't tell, guess."), _glasses(ballot)],
            )
            for number, ballot in enumerate(self.ballots, 1)
        ]
        return [
            Section("Serving sheet: keep it from the tasters", [Rows(*self.serving_sheet())], page_only),
            Section("Ballots", slips, page_only=True, new_page=True),
        ]


def _glasses(ballot: Ballot) -> Figures:
    return Figures([Figure(f"Glass {place}", code) for place, code in enumerate(ballot.codes, 1)])


def ballots(
    test: str, tasters: int, samples: tuple[str, str] = ("A", "B"), attribute: str = "intensity", seed: int = 0
) -> Ballots:
    """Lay out coded glasses in balanced order for a difference test.

    Each full round of the test's orders is shuffled by itself, so stopping early keeps the balance.
    """
    limits.BALLOTS.check("tasters", tasters)
    protocol, random = protocol_named(test), np.random.default_rng(seed)
    full, rest = divmod(tasters, len(protocol.orders))
    rounds = [protocol.orders] * full + [protocol.orders[:rest]]
    orders = [one[place] for one in rounds for place in random.permutation(len(one))]
    width, unused, made = len(orders[0]), random.permutation(_CODES), []
    for order in orders:
        unused = unused if len(unused) >= width else random.permutation(_CODES)
        codes, unused = [str(code) for code in unused[:width]], unused[width:]
        made.append(Ballot(order, ("Reference", *codes[1:]) if protocol.name == "duo-trio" else tuple(codes)))
    return Ballots(protocol, samples, attribute, tuple(made))
