"""Settings, backups and logging in."""

import tempfile
import time
from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import HTMLResponse, JSONResponse, Response

from demijohn.cellar import backups, documents, notifying, settings
from demijohn.cellar.export import export
from demijohn.errors import InputError
from demijohn.recipe.equipment import PROFILES
from demijohn.web.guard import COOKIE, LOGIN_DAYS, Access, address_of
from demijohn.web.rendering import Submitted, Visit, Visiting, download, found

router = APIRouter()

_DOWNLOADS = {"backup": ("sqlite", backups.back_up), "export": ("zip", export)}


@router.get("/settings")
def settings_page(visit: Visiting) -> HTMLResponse:
    addresses = notifying.addresses(visit.cellar) if visit.settings.notify else []
    profiles = documents.equipment(visit.cellar)
    own = {name: profile for name, profile in profiles.items() if profile is not PROFILES.get(name)}
    return visit.page("settings", addresses=addresses, profiles=profiles, own=own)


@router.get("/settings/{kind}")
def save_cellar(kind: str, visit: Visiting) -> Response:
    extension, write = found(_DOWNLOADS.get(kind))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"demijohn-{kind}-{time.strftime('%Y-%m-%d')}.{extension}")
        write(visit.cellar, path)
        return download(path.name, path.read_bytes())


def _logged_in(visit: Visit, message: str) -> JSONResponse:
    response = JSONResponse({"message": message})
    ticket = visit.request.app.state.access.ticket()
    response.set_cookie(COOKIE, ticket, max_age=LOGIN_DAYS * 86400, httponly=True, samesite="lax")
    return response


@router.post("/settings/password")
def change_password(visit: Visiting, form: Submitted) -> JSONResponse:
    if form.get("password") != form.get("again"):
        raise InputError("The two are not the same.", "again")
    settings.set_password(visit.cellar, str(form.get("password", "")))
    visit.request.app.state.access.end_logins()
    return _logged_in(visit, "The password is set.")


@router.get("/login")
def login_page(visit: Visiting, next: str = "/") -> HTMLResponse:
    is_own_page = next.replace("/", "").replace("-", "").isalnum() and next.startswith("/") and "//" not in next
    return visit.page("login", next=next if is_own_page else "/")


@router.post("/login")
def log_in(visit: Visiting, form: Submitted) -> JSONResponse:
    access: Access = visit.request.app.state.access
    if not access.guesses.take(address_of(visit.request)):
        raise HTTPException(429, "Too many tries. Wait a minute.")
    if not settings.is_password(visit.settings, str(form.get("password", ""))):
        raise InputError("That is not the password.", "password")
    return _logged_in(visit, "")


@router.post("/logout")
def log_out() -> JSONResponse:
    response = JSONResponse({"message": ""})
    response.delete_cookie(COOKIE)
    return response
