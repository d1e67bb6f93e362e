from concurrent.futures import ThreadPoolExecutor

import lxml.html
import pytest

from demijohn import InputError, recipe
from demijohn.cellar import batches, documents, open_cellar, readings, shelf, stock
from demijohn.cellar.devices import registry
from demijohn.commands import commands_of
from demijohn.web.app import create_app
from demijohn.web.pages.jobs import TITLES

MARKUP = "<img src=x onerror=alert(1)>'\""


def page(client, path):
    reply = client.get(path)
    assert reply.status_code == 200, reply.text
    return lxml.html.fromstring(reply.text)


def test_every_command_of_a_job_has_a_form_with_all_its_options(client):
    for job in TITLES:
        links = page(client, f"/jobs/{job}").xpath("//a/@href")
        for name, command in commands_of(job).items():
            assert f"/run/{job}/{name}" in links
            wanted = {field.name for field in command.fields if field.option.writes not in ("model", "report")} - {
                "jobs",
                "cluster",
            }
            assert set(page(client, f"/run/{job}/{name}").xpath("//form//@name")) == wanted


def test_text_stays_text_on_every_page_and_nothing_comes_from_elsewhere(client, do):
    do("stock add", name=MARKUP, amount="1 kg", kind="hop", alpha="5", lot=MARKUP)
    client.post("/recipes", data={"recipe": documents.as_json(recipe.Recipe(MARKUP, notes=MARKUP))})
    do("batch start", name=MARKUP, vessel=MARKUP, recipe_name=MARKUP)
    do("device add", name=MARKUP)
    do("device assign", device=MARKUP, batch=MARKUP)
    do("batch event", batch=MARKUP, event="note", note=MARKUP)
    do("result add", batch=MARKUP, quantity=MARKUP, value="1")
    do("tasting add", batch=MARKUP, taster=MARKUP, attribute=MARKUP, score="1")
    client.post("/files/recipe", files={"file": ("a.csv", f"name,{MARKUP}\n{MARKUP},1\n")})
    for path in [
        "/",
        "/round",
        "/batches",
        "/batches/1",
        "/devices",
        "/devices/1",
        "/stock",
        "/recipes",
        "/recipes/1",
        "/recipes/1/edit",
        "/files/1/reading",
    ]:
        found = page(client, path)
        assert not found.xpath("//*[@onerror]"), path
        assert MARKUP in found.text_content() or found.xpath("//*[@value=$text]", text=MARKUP), path
        assert all(link.startswith(("/", "#")) for link in found.xpath("//@src | //@href")), path


def test_a_bad_value_is_named_in_the_forms_words_with_its_field(client):
    reply = client.post("/do/batch/start", data={"name": "Ale", "expected_fg": "lots"})
    assert (reply.status_code, reply.json()) == (
        422,
        {"error": "Expected FG: 'lots' is not a number.", "field": "expected_fg"},
    )
    reply = client.post("/do/recipe/import", files={"files": ("mine.xml", "not a recipe")}).json()
    assert (reply["error"].split(":")[0], reply["field"]) == ("mine.xml", "files")


def test_a_form_cant_name_a_path(client, write, tmp_path):
    path = write("name,amount\nPale Malt,5 kg\n")
    assert client.post("/do/stock/import", data={"stock": str(path)}).json()["field"] == "stock"
    assert client.post("/do/backup", data={"out": str(tmp_path / "copy")}).status_code == 422
    assert client.post("/do/batch/list", data={"report": str(tmp_path / "copy")}).status_code == 200
    assert not (tmp_path / "copy").exists()


def test_numbers_are_typed_and_shown_in_the_users_units(client, do):
    do("settings", units="us", gravity="plato")
    do("batch start", name="Ale", volume="5", og="11.9")
    client.post("/round", data={"gravity-1": "1.030", "temp-1": "68"})
    with open_cellar() as cellar:
        batch, (reading,) = batches.find(cellar, "Ale"), readings.by_hand(cellar, 1)
    assert [batch.volume_l, batch.og, reading.sg, reading.temp_c] == pytest.approx([18.927, 1.048, 1.03, 20], abs=1e-3)
    text = page(client, "/batches/1").text_content()
    assert all(words in text for words in ("5 gal", "11.9 °P", "68 °F"))


def test_the_round_records_nothing_until_its_queries_are_answered(client, do):
    for name in ("One", "Two"):
        do("batch start", name=name)
    do("reading add", batch="One", gravity="1.019")
    entries = {"gravity-1": "1.091", "gravity-2": "1050"}
    assert list(client.post("/round", data=entries).json()["queries"]) == ["sure-1"]
    assert client.post("/round", data=entries | {"temp-2": "180"}).json()["field"] == "temp-2"
    assert client.post("/round", data=entries | {"sure-1": "on"}).json() == {"message": "Recorded 2 tanks."}
    with open_cellar() as cellar:
        assert [reading.sg for reading in readings.by_hand(cellar, 2)] == [1.05]


def test_a_files_reading_can_be_corrected_and_is_then_used(client, do):
    (kept,) = client.post("/files/recipe", files={"file": ("shelf.csv", "what;left (kg)\nPale Malt;2,5\n")}).json()[
        "files"
    ]
    assert "2.5" in page(client, f"/files/{kept['id']}/reading").text_content()
    assert "none of the columns" in client.post("/do/stock/import", data={"stock": kept["id"]}).json()["error"]
    client.post(f"/files/{kept['id']}/reading", data={"role-name": "what", "role-amount": "left (kg)"})
    do("stock import", stock=kept["id"])
    assert "2.5 kg" in page(client, "/stock").text_content()
    with open_cellar() as cellar:
        assert len(shelf.every(cellar)) == 1


@pytest.mark.parametrize("units", ["metric", "us"])
def test_editing_by_hand_changes_only_what_was_touched(client, do, examples, units):
    do("settings", units=units)
    with open_cellar() as cellar:
        before = documents.save_recipe(
            cellar, recipe.design(examples / "example_stock.csv", style="21C").recipes[0]
        ).recipe
        fields = dict(page(client, "/recipes/1/edit").get_element_by_id("editor").form_values())
        client.post("/recipes/1/edit", data=fields)
        assert documents.recipe_by_id(cellar, 1).recipe == before
        added = {"hop-90-name": "Saaz", "hop-90-amount": "30 g", "hop-90-use": "dry hop", "hop-90-time": "3"}
        client.post("/recipes/1/edit", data=fields | added)
        after = documents.recipe_by_id(cellar, 1).recipe
    assert (after.hops[:-1], after.fermentables) == (before.hops, before.fermentables)
    assert (after.hops[-1].hop.name, after.hops[-1].kg, after.hops[-1].minutes) == ("Saaz", 0.03, 4320)


def test_a_page_that_is_not_there(client):
    for path in (
        "/batches/7",
        "/batches/99999999999999999999999",
        "/run/cellar/restore",
        "/tasks/1/files/x",
        "/nowhere",
    ):
        reply = client.get(path, headers={"Accept": "text/html"})
        assert (reply.status_code, "no such page" in reply.text) == (404, True)


def test_prices_and_amounts_are_typed_as_they_are_shown_in_us_units(client, do):
    do("settings", units="us")
    do("stock add", name="Pale Malt", amount="2 lb 4 oz", price="1.20")
    do("stock add", name="Cascade", amount="4 oz", price="$2")
    do("stock add", name="Munich", amount="1 kg", price="3/kg")
    with open_cellar() as cellar:
        items = [line.item for line in stock.lines(cellar)]
    assert [items[0].amount, *(item.price for item in items)] == pytest.approx([1.0206, 2.6455, 70.548, 3], abs=1e-3)
    text = page(client, "/stock").text_content()
    assert all(words in text for words in ("2 lb 4 oz", "1.20 / lb", "2.00 / oz", "1.36 / lb"))
    for amount in ("2 lb 4", "2 lb 1 L", "lots"):
        assert client.post("/do/stock/set", data={"name": "Munich", "amount": amount}).json()["field"] == "amount"


def test_the_fermentation_form_has_the_papers_steps(client):
    unfolded = page(client, "/run/ferment/fit?method=network-ga").xpath("//details[@open]/summary/text()")
    assert unfolded == ["1. Network", "2. Genetic algorithm", "3. Scaling", "4. Batches"]


def test_the_round_goes_by_the_tanks_numbers(client, do):
    for number in (10, 2, 1):
        do("batch start", name=f"Lot {number}", vessel=f"T{number}")
    assert [text.split()[0] for text in page(client, "/round").xpath("//legend/text()")] == ["T1", "T2", "T10"]


def test_a_wrong_secret_is_refused_while_another_process_writes(client):
    with open_cellar() as cellar, cellar.transaction():
        assert client.post("/ingest/wrong", json={"gravity": 1.05}).status_code == 404


def test_one_app_serves_a_cellar(client):
    with pytest.raises(InputError, match="Another Demijohn"):
        create_app()


def test_a_reading_waits_for_another_writer_while_pages_answer(client, do):
    do("device add", name="Spindel")
    with open_cellar() as cellar, ThreadPoolExecutor() as pool:
        with cellar.transaction():
            sent = pool.submit(client.post, registry.find(cellar, "Spindel").path, json={"gravity": 1.05})
            page(client, "/devices")
            assert not sent.done()
        assert (sent.result().status_code, len(readings.of_device(cellar, 1))) == (200, 1)
