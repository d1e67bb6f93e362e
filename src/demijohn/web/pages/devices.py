"""The devices, and what to type into each."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from demijohn.cellar import batches, readings
from demijohn.cellar.devices import registry
from demijohn.web.rendering import Number, Visiting, found

router = APIRouter()

_LATEST = 30


@router.get("/devices")
def devices_page(visit: Visiting) -> HTMLResponse:
    cellar = visit.cellar
    rows = [
        (one, registry.current_batches(cellar, one), readings.of_device(cellar, one.id, 1))
        for one in registry.every(cellar)
    ]
    return visit.page("devices", devices=rows)


@router.get("/devices/{number}")
def device_page(number: Number, visit: Visiting) -> HTMLResponse:
    cellar, device = visit.cellar, found(registry.by_id(visit.cellar, number))
    state, url = visit.request.app.state, visit.request.url
    return visit.page(
        "device",
        device=device,
        reachable=state.access.is_open,
        host=state.address or url.hostname,
        port=state.port or url.port or 80,
        assignments=registry.assignments_of_device(cellar, device),
        readings=readings.of_device(cellar, number, _LATEST)[::-1],
        batches=[batch.name for batch in batches.every(cellar) if batch.status != "cancelled"],
    )
