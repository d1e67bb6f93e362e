"""The shelf."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from demijohn import units
from demijohn.cellar import stock
from demijohn.recipe import Item
from demijohn.web.rendering import Visiting

router = APIRouter()


@router.get("/stock")
def stock_page(visit: Visiting) -> HTMLResponse:
    def price(item: Item) -> str:
        if item.price is None:
            return ""
        if item.unit == "kg" and visit.settings.units == "us":
            return f"{item.price * units.KG_PER_POUND:.2f} / lb"
        return f"{item.price:.2f} / {item.unit.removesuffix('s')}"

    return visit.page("stock", lines=stock.lines(visit.cellar), in_brief=stock.in_brief, price=price)
