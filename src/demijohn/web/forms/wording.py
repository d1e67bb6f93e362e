"""What a command says, in a form's words: fields in place of flags, and files by their own names."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from demijohn.commands import Command
from demijohn.errors import InputError
from demijohn.report import Block, Note, Section
from demijohn.web.forms.controls import label_of
from demijohn.web.forms.submission import OUTPUTS


def without_folder(text: str, folder: Path) -> str:
    """The user knows a file by its own name, not by where the app laid it out."""
    inside, separator = re.escape(str(folder)), re.escape(os.sep)
    return re.sub(rf"{inside}{separator}(in-\w+{separator}\d+|{OUTPUTS}){separator}", "", text)


def with_labels(text: str, command: Command) -> str:
    labels = {field.flag: label_of(field.name) for field in command.fields}
    first = text.partition(" ")[0].removesuffix(":")
    text = labels.get(first, first) + text[len(first) :]
    return re.sub(r"--[a-z-]+", lambda flag: f"“{labels[flag[0]]}”" if flag[0] in labels else flag[0], text)


def for_a_form(error: InputError, command: Command, folder: Path) -> InputError:
    """The error at the field that is at fault, which for a file is the one that it came in by."""
    files = [field.name for field in command.fields if f"in-{field.name}{os.sep}" in str(error)]
    return InputError(with_labels(without_folder(str(error), folder), command), error.field or next(iter(files), None))


def for_a_page(blocks: Sequence[Block], command: Command) -> list[Block]:
    def reworded(block: Block) -> Block:
        if isinstance(block, Section):
            return replace(block, blocks=for_a_page(block.blocks, command))
        return replace(block, text=with_labels(block.text, command)) if isinstance(block, Note) else block

    return [reworded(block) for block in blocks]
