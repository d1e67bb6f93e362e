"""A declared option as a typer parameter. Values pass through as text, for `commands` to parse."""

import inspect
from pathlib import Path

import typer

from demijohn.commands import Field

_METAVARS = {int: "N", float: "NUMBER", Path: "FILE"}


def parameter(field: Field) -> inspect.Parameter:
    option = field.option
    annotation: object = list[str] | None if field.repeated else str | None
    if option.positional:
        name = field.flag + ("..." if field.repeated else "")
        metavar = name if field.required else f"[{name}]"
        default = typer.Argument(None, metavar=metavar, help=described(field), show_default=False)
    elif field.type is bool:
        flags = f"{field.flag}/--no-{field.flag[2:]}" if field.default else field.flag
        default, annotation = typer.Option(field.default, flags, help=option.help, show_default=False), bool
    else:
        default = typer.Option(None, field.flag, metavar=metavar_of(field), help=described(field), show_default=False)
    return inspect.Parameter(field.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def metavar_of(field: Field) -> str:
    return field.option.metavar or ("NAME" if field.choices else _METAVARS.get(field.type, "TEXT"))


def described(field: Field) -> str:
    """The help, with the choices, unit and default."""
    defaults = field.default if isinstance(field.default, tuple) else [field.default]
    defaults = [] if field.required or field.type is bool else defaults
    shown = " ".join(f"{one:g}" if isinstance(one, float) else str(one) for one in defaults if one is not None)
    facts = [
        ", ".join(field.choices),
        field.option.unit,
        "required" if field.required else f"default: {shown}" if shown else "",
        "may be repeated" if field.repeated else "",
    ]
    known = "; ".join(filter(None, facts))
    return f"{field.option.help}  [{known}]" if known else field.option.help
