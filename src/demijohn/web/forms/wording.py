"""What a command says, in a form's words: fields in place of flags, and files by their own names."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from demijohn.commands import Command
from demijohn.errors import InputError
from demijohn.report import Block, Note, Rows, Section
from demijohn.web.forms.controls import label_of
from demijohn.web.forms.submission import OUTPUTS

_COMMAND = re.compile(r"`(?:demijohn )?(?:recipe|spectra|ferment|flavor) (\w+)[^`]*`")
_FLAG = re.compile(r"--([a-z][a-z-]*)")


def without_folder(text: str, folder: Path) -> str:
    """The user knows a file by its own name, not by where the app laid it out."""
    inside, separator = re.escape(str(folder)), re.escape(os.sep)
    return re.sub(rf"{inside}{separator}(in-\w+{separator}\d+|{OUTPUTS}){separator}", "", text)


def with_labels(text: str, command: Command | None = None) -> str:
    """`--expected-fg` becomes “Expected FG”, and a command in back quotes the name of its page."""
    labels = {field.flag: label_of(field.name) for field in command.fields} if command else {}
    first = text.partition(" ")[0].removesuffix(":")
    text = _COMMAND.sub(lambda found: f"“{label_of(found[1])}”", labels.get(first, first) + text[len(first) :])
    return _FLAG.sub(lambda flag: f"“{label_of(flag[1])}”" if flag[0] in labels or not command else flag[0], text)


def for_a_form(error: InputError, command: Command, folder: Path) -> InputError:
    """The error at the field that is at fault, which for a file is the one that it came in by."""
    files = [field.name for field in command.fields if f"in-{field.name}{os.sep}" in str(error)]
    return InputError(with_labels(without_folder(str(error), folder), command), error.field or next(iter(files), None))


def for_a_page(blocks: Sequence[Block], command: Command) -> list[Block]:
    def reworded(block: Block) -> Block:
        if isinstance(block, Section):
            return replace(block, blocks=for_a_page(block.blocks, command))
        if isinstance(block, Rows):
            return replace(block, title=with_labels(block.title, command))
        return replace(block, text=with_labels(block.text, command)) if isinstance(block, Note) else block

    return [reworded(block) for block in blocks]
