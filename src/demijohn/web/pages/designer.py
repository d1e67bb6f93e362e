"""Recipes that change as the sliders move. The form is that of `recipe design`, laid out by hand."""

import tempfile
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from demijohn import recipe
from demijohn.cellar import stock
from demijohn.cellar.documents import as_json
from demijohn.chemistry.color import hex_from_srm
from demijohn.commands import command_named, parse_options
from demijohn.errors import InputError
from demijohn.recipe.designer.reports import shortfall_blocks
from demijohn.web.forms.submission import typed_from
from demijohn.web.forms.wording import for_a_form, for_a_page, with_labels
from demijohn.web.pages.recipes import side_by_side
from demijohn.web.rendering import Submitted, Visiting

router = APIRouter()

_COMMAND = "recipe design"
_MOST_SHOWN = 12


@router.get("/design")
def designer_page(visit: Visiting) -> HTMLResponse:
    controls = {control.name: control for control in visit.controls(_COMMAND)}
    return visit.page(
        "designer", controls=controls, styles=recipe.all_styles(), has_stock=bool(stock.lines(visit.cellar))
    )


@router.post("/design")
def designs_part(visit: Visiting, form: Submitted) -> HTMLResponse:
    command = command_named(_COMMAND)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            typed = typed_from(form, command, visit.cellar, visit.settings, "recipe", Path(scratch))
            typed |= {"units": visit.settings.units, "gravity": visit.settings.gravity}
            options = parse_options(command, typed | {"method": None})  # the swarms are long jobs
            if (options.count or 0) > _MOST_SHOWN:
                raise InputError(f"This page shows up to {_MOST_SHOWN}. For more, use Recipe tools.", "count")
            design = options.found()
        except InputError as error:
            raise for_a_form(error, command, Path(scratch)) from None
    nearest = design.pick() if design.shortfall else None
    shown = [nearest] if nearest else list(design.designed)
    return visit.page(
        "parts/designs",
        notes=[with_labels(note, command) for note in design.notes],
        shown=[(one, recipe.calculate(one.recipe), as_json(one.recipe)) for one in shown],
        shortfall=for_a_page(shortfall_blocks(design, visit.display), command) if design.shortfall else [],
        comparison=side_by_side([one.recipe for one in shown], visit.display),
        color=hex_from_srm,
    )
