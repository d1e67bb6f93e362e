"""What every request passes first: the host, the origin, the password, and limits on size and rate."""

import hmac
import ipaddress
import secrets
import time
from dataclasses import dataclass, field
from urllib.parse import quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from demijohn.limits import cellar as limits

COOKIE = "demijohn"
LOGIN_DAYS = 30

_OPEN_PATHS = ("/ingest/", "/static/", "/login")
_UPLOAD_PATHS = ("/files", "/run/", "/do/")
_MOST_ADDRESSES = 10_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache, private",
}


@dataclass
class Allowance:
    """A token bucket for each address: `burst` at once, and `rate` a second after that."""

    burst: int
    rate: float
    spent: dict[str, tuple[float, float]] = field(default_factory=dict)

    def take(self, address: str) -> bool:
        now = time.monotonic()
        used, when = self.spent.pop(address, (0.0, now))
        used = max(0.0, used - (now - when) * self.rate)
        allowed = used + 1 <= self.burst
        self.spent[address] = (used + allowed, now)
        if len(self.spent) > _MOST_ADDRESSES:
            del self.spent[next(iter(self.spent))]  # the one longest unheard
        return allowed


@dataclass
class Access:
    """With `hosts`, other computers can reach the app, and its pages need the password."""

    hosts: tuple[str, ...] = ()
    requests: Allowance = field(default_factory=lambda: Allowance(*limits.REQUESTS))
    guesses: Allowance = field(default_factory=lambda: Allowance(*limits.WRONG_GUESSES))
    key: bytes = field(default_factory=lambda: secrets.token_bytes(32))

    @property
    def is_open(self) -> bool:
        return bool(self.hosts)

    def knows_host(self, header: str) -> bool:
        """A name that someone else controls could be pointed at this computer. An address can't be."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
            if name == "localhost" or name in self.hosts:
                return True
            return ipaddress.ip_address(name).is_loopback or self.is_open
        except ValueError:
            return False

    def _signature(self, expires: str) -> str:
        return hmac.new(self.key, expires.encode(), "sha256").hexdigest()

    def ticket(self) -> str:
        expires = str(round(time.time()) + LOGIN_DAYS * 86400)
        return f"{expires}.{self._signature(expires)}"

    def admits(self, request: Request) -> bool:
        if not self.is_open:
            return True
        expires, _, signature = request.cookies.get(COOKIE, "").partition(".")
        return hmac.compare_digest(signature.encode(), self._signature(expires).encode()) and time.time() < int(expires)

    def end_logins(self) -> None:
        self.key = secrets.token_bytes(32)


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def _is_cross_site(request: Request) -> bool:
    """Browsers say where a request comes from. Devices and scripts say nothing, and carry no login to abuse."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def _size_limit(path: str) -> int:
    if path.startswith("/ingest/"):
        return limits.PAYLOAD_BYTES
    return limits.UPLOAD_BYTES if path.startswith(_UPLOAD_PATHS) else limits.FORM_BYTES


def _too_large(limit: int) -> str:
    return f"That is over the limit of {f'{limit // 10**6} MB' if limit >= 10**6 else f'{limit // 1000} kB'}."


@dataclass
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        limit, size = _size_limit(scope["path"]), 0

        async def counting() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > limit:  # a body that did not state its length
                raise HTTPException(413, _too_large(limit))
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(Request(scope), limit) or self.app)(scope, counting, with_headers)

    def _refusal(self, request: Request, limit: int) -> Response | None:
        path, reads_only = request.scope["path"], request.method in ("GET", "HEAD")
        if not self.access.knows_host(request.headers.get("host", "")):
            return PlainTextResponse("Demijohn does not answer to this name. See --allow-host.", 400)
        if not self.access.requests.take(address_of(request)):
            return PlainTextResponse("Too many requests. Try again shortly.", 429, {"Retry-After": "5"})
        if not reads_only and _is_cross_site(request):
            return PlainTextResponse("Another site can't post to Demijohn.", 403)
        if not (path.startswith(_OPEN_PATHS) or self.access.admits(request)):
            if reads_only:
                return RedirectResponse(f"/login?next={quote(path)}", 303)
            return PlainTextResponse("Log in first: reload this page.", 401)
        if int(request.headers.get("content-length") or 0) > limit:
            return PlainTextResponse(_too_large(limit), 413)
        return None
