"""Reading and writing whole files, so that a failure is a message and never half a file."""

import io
import os
import uuid
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from demijohn import limits
from demijohn.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]


def read_bytes(path: PathLike) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: can't be read ({error.strerror}).") from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path}: the file is over the limit of {limits.FILE_BYTES // 10**6} MB.")
    if not data.strip():
        raise InputError(f"{path}: the file is empty.")
    return data


def decode_text(data: bytes, source: PathLike) -> str:
    import charset_normalizer

    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise InputError(f"{source}: this is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(text)


def open_archive(data: bytes, source: PathLike) -> zipfile.ZipFile:
    """Open a zip file, unless it would unpack to more than the limit."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise InputError(f"{source}: it unpacks to over the limit of {limits.UNPACKED_BYTES // 10**6} MB.")
    return archive


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """A draft to write, which then replaces the file in one step: a reader finds the old content or the new."""
    target = Path(path).resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: this is not a file. Give a file's name.")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            if target.exists():
                draft.touch(mode=target.stat().st_mode & 0o777)  # a private file stays private
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: can't be written ({error.strerror}).") from None


def write_atomically(path: PathLike, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)
