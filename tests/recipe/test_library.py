from dataclasses import replace

import openpyxl
import pytest

from demijohn.errors import InputError
from demijohn.recipe.examples import PALE_ALE, write_examples
from demijohn.recipe.formats import read_recipes, write_recipes
from demijohn.recipe.library import check, scale_recipes

STOCK = "name,amount\nPale Malt,7 kg\nCaramel/Crystal Malt,1 kg\nMagnum,40 g\nCascade,{} g\nSafale S-04,1 pack\n"


@pytest.fixture
def pale(tmp_path):
    write_examples(tmp_path)
    return tmp_path / "example_pale_ale.xml"


def test_check_recalculates_and_names_the_styles(cli, pale):
    pale.write_text(pale.read_text("utf-8").replace("<EST_OG>1.0", "<EST_OG>1.9"), "utf-8")
    (found,) = cli("recipe", "check", pale, "--json").json["recipes"]
    assert found["og"] == pytest.approx(1 + (4.4 * 0.78 + 0.25 * 0.74) * 0.72 * 0.046214 * 8.345404 / 20)
    assert "18B" in [style["code"] for style in found["styles"]]
    assert found["covered"] is None


def test_check_says_where_a_recipe_leaves_its_style(cli, tmp_path):
    write_recipes([replace(PALE_ALE, hops=())], tmp_path / "sweet.json")
    assert (
        "outside its style, American Pale Ale (18B): IBU 0.0 is under 30.0"
        in cli("recipe", "check", tmp_path / "sweet.json").out
    )


@pytest.mark.parametrize(("grams", "missing"), [(120, []), (100, [{"name": "Cascade", "kg": 0.02}])])
def test_check_adds_up_a_hops_additions_against_stock(cli, pale, write, grams, missing):
    (found,) = cli("recipe", "check", pale, "--stock", write(STOCK.format(grams)), "--json").json["recipes"]
    assert (found["covered"], found["missing"]) == (not missing, missing)


def test_other_formulas_and_units(cli, pale):
    tinseth, rager = (check(pale, ibu_formula=name).recipes[0].figures.ibu for name in ("tinseth", "rager"))
    assert rager > tinseth
    text = cli("recipe", "check", pale, "--units", "us", "--gravity", "plato", "--calculate-as", "beersmith").out
    assert all(words in text for words in ("9 lb 11.2 oz", "5.28 gal", "151 °F", "12.4 °P", "as in BeerSmith"))
    with pytest.raises(InputError, match="Did you mean 'beersmith'"):
        check(pale, calculate_as="beersmit")


def test_convert_joins_files_picks_by_name_and_says_what_it_dropped(cli, pale, tmp_path):
    watery = pale.read_text("utf-8").replace("<WATERS/>", "<WATERS><WATER><NAME>Tap</NAME></WATER></WATERS>")
    (tmp_path / "second.xml").write_text(watery.replace("Example Pale Ale", "Second"), "utf-8")
    both = ("recipe", "convert", pale, tmp_path / "second.xml", "--out", tmp_path / "all.json")
    assert "the water profile" in cli(*both, "--json").json["dropped"]
    assert [one.name for one in read_recipes(tmp_path / "all.json")] == ["Example Pale Ale", "Second"]
    cli(*both, "--recipe", "second")
    assert [one.name for one in read_recipes(tmp_path / "all.json")] == ["Second"]
    assert "Did you mean 'Second'" in cli(*both, "--recipe", "Secnd", status=2).err


def test_convert_never_writes_over_its_input_or_in_an_unknown_format(cli, pale, tmp_path):
    assert "Choose another name" in cli("recipe", "convert", pale, "--out", pale, status=2).err
    assert ".xml for BeerXML" in cli("recipe", "convert", pale, "--out", tmp_path / "a.bsmx", status=2).err


def test_scale_takes_gallons_and_a_profile_file(cli, pale, tmp_path):
    options = (
        "--volume",
        "10gal",
        "--equipment-file",
        tmp_path / "example_equipment.toml",
        "--out",
        tmp_path / "big.xml",
    )
    cli("recipe", "scale", pale, *options)
    before, after = check([pale, tmp_path / "big.xml"]).recipes
    assert (after.recipe.volume_l, after.recipe.efficiency) == pytest.approx((37.85411784, 76 / 1.05))
    assert (after.figures.og, after.figures.ibu) == pytest.approx((before.figures.og, before.figures.ibu), rel=1e-6)


def test_scale_needs_something_to_scale_to_and_says_when_color_moves():
    with pytest.raises(InputError, match="say what to scale to"):
        scale_recipes(PALE_ALE)
    assert "The color goes from" in scale_recipes(PALE_ALE, efficiency=50).report().to_html()


def test_check_reads_every_sheet_of_a_stock(cli, pale, tmp_path):
    book = openpyxl.Workbook()
    lines = [line.split(",") for line in STOCK.format(200).splitlines()]
    for title, rows in {"Malts": lines[1:3], "Hops": lines[3:5], "Yeast": lines[5:]}.items():
        sheet = book.create_sheet(title)
        for row in (lines[0], *rows):
            sheet.append(row)
    book.save(tmp_path / "stock.xlsx")
    assert cli("recipe", "check", pale, "--stock", tmp_path / "stock.xlsx", "--json").json["recipes"][0]["covered"]
