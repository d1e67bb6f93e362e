"""The shelf."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from demijohn.cellar import stock
from demijohn.web.rendering import Visiting

router = APIRouter()


@router.get("/stock")
def stock_page(visit: Visiting) -> HTMLResponse:
    return visit.page("stock", lines=stock.lines(visit.cellar), stock=stock)
