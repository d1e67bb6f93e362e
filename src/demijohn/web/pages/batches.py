"""The list of batches, and each one's whole story."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from demijohn.cellar import batches, documents, lab, learning, outlook, overview, readings, results, shelf, story
from demijohn.cellar.devices import registry
from demijohn.web.rendering import Number, Visiting, found

router = APIRouter()


@router.get("/batches")
def batches_page(visit: Visiting) -> HTMLResponse:
    cellar = visit.cellar
    lessons = overview.lessons(learning.brewhouse(cellar))
    return visit.page("batches", batches=batches.every(cellar), lessons=lessons, recipes=documents.recipe_names(cellar))


@router.get("/batches/{number}")
def batch_page(number: Number, visit: Visiting) -> HTMLResponse:
    cellar, batch = visit.cellar, found(batches.by_id(visit.cellar, number))
    return visit.page(
        "batch",
        batch=batch,
        story=story,
        outlook=outlook.outlook_of(cellar, batch),
        hand=readings.by_hand(cellar, number),
        results=results.of_batch(cellar, number),
        scores=lab.mean_scores(cellar, batch),
        devices=[device.name for device in registry.every(cellar)],
        models={
            job: [file.name for file in shelf.every(cellar, "model", job)] for job in ("spectra", "ferment", "flavor")
        },
    )


@router.get("/batches/{number}/now")
def batch_now_part(number: Number, visit: Visiting) -> HTMLResponse:
    batch = found(batches.by_id(visit.cellar, number))
    return visit.page("parts/batch_now", story=story, outlook=outlook.outlook_of(visit.cellar, batch))
