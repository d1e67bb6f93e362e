"""The cellar's commands, which take a moment and so run within the request."""

import tempfile
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from demijohn.commands import commands_of, execute, parse_options
from demijohn.errors import InputError
from demijohn.report import Note
from demijohn.web.drawing import rendered
from demijohn.web.forms.controls import job_reading
from demijohn.web.forms.submission import typed_from
from demijohn.web.forms.wording import for_a_form, for_a_page, with_labels, without_folder
from demijohn.web.rendering import Submitted, Visiting, found

router = APIRouter()


@router.post("/do/{name:path}")
def act(name: str, visit: Visiting, form: Submitted) -> JSONResponse:
    command = found(commands_of("cellar").get(name.replace("/", " ")))
    job = job_reading(f"cellar {name.replace('/', ' ')}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        try:
            typed = typed_from(form, command, visit.cellar, visit.settings, job, folder)
            report = execute(command, parse_options(command, typed))
        except InputError as error:
            raise for_a_form(error, command, folder) from None
    if not all(isinstance(block, Note) for block in report.blocks):
        return JSONResponse({"html": without_folder(rendered(for_a_page(report.blocks, command)), folder)})
    warnings = [with_labels(without_folder(warning, folder), command) for warning in report.warnings]
    return JSONResponse({"message": report.title, "warnings": warnings, "id": report.data.get("id")})
