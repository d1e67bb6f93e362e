"""`demijohn serve`, the one command that runs until it is stopped and so has no report."""

import os
import sys
from typing import Annotated

import typer

from demijohn.errors import InputError
from demijohn.limits.cellar import PORT

PASSWORD_VARIABLE = "DEMIJOHN_PASSWORD"


def serve(
    port: Annotated[int, typer.Option(metavar="N", help="The port to listen on.")] = 8377,
    browser: Annotated[bool, typer.Option(help="Open the app in your browser.")] = True,
    network: Annotated[
        bool,
        typer.Option("--network", help="Let devices and phones on your network reach it. Pages then need a password."),
    ] = False,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that a proxy or tunnel reaches it by. Pages then need a password."),
    ] = None,
) -> None:
    """Start the web app."""
    PORT.check("port", port)
    if network or allow_host:
        _require_password()
    from demijohn.web import serving

    serving.serve(port, network=network, hosts=allow_host or (), browser=browser)


def _require_password() -> None:
    from demijohn.cellar import open_cellar, settings

    with open_cellar() as cellar:
        if password := os.environ.pop(PASSWORD_VARIABLE, None):
            settings.set_password(cellar, password)
        elif not settings.read(cellar).password:
            if not sys.stdin.isatty():
                raise InputError(f"Other computers need a password. Set one in the app, or in {PASSWORD_VARIABLE}.")
            chosen = typer.prompt("Choose a password for the pages", hide_input=True, confirmation_prompt=True)
            settings.set_password(cellar, chosen)
