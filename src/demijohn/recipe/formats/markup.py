"""XML as brewing programs write it, which is often not quite XML."""

import html
import re
from collections.abc import Collection
from typing import Any

from lxml import etree

from demijohn.errors import InputError
from demijohn.limits import recipe as limits

_PROLOG = re.compile(r"<\?xml[^<>]*>|<!DOCTYPE[^<>]*>", re.IGNORECASE)
CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# HTML's entities, and a bare & or <. lxml's own recovery would drop them and the letters beside them.
_LOOSE_TEXT = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?:#?\w{1,32};)?|<(?![A-Za-z_/!?])", re.DOTALL)


def parse_xml(text: str, source: object, vital: Collection[str]) -> tuple[etree._Element, list[str]]:
    """An element that holds all the file's roots, and a remark if some of it was damaged.

    Damage is refused if one of the `vital` tags comes after it, since that tag may then be in the wrong record.
    """
    if "<!ENTITY" in text:
        raise InputError(f"{source}: it declares XML entities, which no recipe file does.")
    tidy = _LOOSE_TEXT.sub(_escaped, CONTROLS.sub("", _PROLOG.sub("", text)))
    parser = etree.XMLParser(
        recover=True, resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(f"<file>{tidy}</file>".encode(), parser)
    if root.xpath("boolean(" + "/*" * (limits.FILE_DEPTH + 2) + ")"):
        raise InputError(f"{source}: its tags nest deeper than the limit of {limits.FILE_DEPTH}.")
    errors = [error for error in parser.error_log.filter_from_errors() if error.domain_name != "NAMESPACE"]
    if not errors or not len(root):
        return root, []
    last = str(root[-1].tag)
    if not tidy.rpartition("</")[2].startswith(f"{last}>"):
        raise InputError(f"{source}: it ends before <{last}> is closed, so part of it is missing.")
    # The message about an unclosed tag names the line where that tag opened.
    opened = re.search(r" line (\d+)", errors[0].message)
    line = int(opened[1]) if opened and errors[0].line > int(opened[1]) else errors[0].line
    damage = f"{source}, line {line}: the XML is damaged ({errors[0].message.strip()})."
    if any(str(tag.tag).upper() in vital and (tag.sourceline or 0) >= line for tag in root.iter()):
        raise InputError(damage)
    return root, [f"{damage} No ingredient comes after that line, but notes and steps there may be lost."]


def fields_of(element: etree._Element) -> dict[str, Any]:
    """Upper-case tags and their text, or their own fields. A tag that is repeated gives a list."""
    found: dict[str, list[Any]] = {}
    for child in element:
        found.setdefault(str(child.tag).upper(), []).append(fields_of(child) if len(child) else child.text or "")
    return {tag: values if _are_several(values) else values[0] for tag, values in found.items()}


def _are_several(values: list[Any]) -> bool:
    """A field that merely says the same thing twice is one field."""
    return len(values) > 1 and any(isinstance(value, dict) or value != values[0] for value in values)


def _escaped(found: re.Match[str]) -> str:
    if found[0].startswith("<!["):
        return found[0]
    return html.escape(CONTROLS.sub("", html.unescape(found[0]))).replace("\n", "&#10;")
