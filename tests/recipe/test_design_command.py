import pytest

from demijohn import recipe


@pytest.fixture
def stock(tmp_path):
    recipe.write_examples(tmp_path)
    return tmp_path / "example_stock.csv"


def test_ranges_and_units_are_read_as_typed(cli, stock):
    found = cli("recipe", "design", stock, "--og", "12-13P", "--ebc", "19,7", "--volume", "5gal", "--json").json
    assert found["target"]["og"] == pytest.approx([1.0484, 1.0526], abs=1e-4)
    assert found["target"]["srm"] == pytest.approx([10, 10])
    assert (found["volume"], found["efficiency"]) == pytest.approx((18.927, 72), abs=1e-3)
    assert "taken to be 72%" in found["notes"][0]


@pytest.mark.parametrize("name", ["beer.xml", "beer.json"])
def test_the_picked_recipe_is_shown_and_saved(cli, stock, tmp_path, name):
    options = ["recipe", "design", stock, "--style", "stout", "--pick", 3, "--out", tmp_path / name]
    third, shown = cli(*options, "--json").json["recipes"][2], cli(*options).out
    saved = recipe.calculate(recipe.read_recipes(tmp_path / name)[0])
    assert (saved.og, saved.ibu, saved.srm) == pytest.approx((third["og"], third["ibu"], third["srm"]), rel=1e-3)
    assert "Irish Stout 3" in shown
    assert "Irish Stout 1" not in shown


def test_a_target_out_of_reach_ends_with_status_1(cli, stock):
    found = cli("recipe", "design", stock, "--style", "rauchbier", "--json", status=1).json
    assert found["recipes"] == []
    assert found["nearest"]["ingredients"]
    assert [one["name"] for one in found["shopping"]] == ["Beech-Smoked Malt"]


def test_hop_times_are_a_list(cli, stock):
    found = cli("recipe", "design", stock, "--style", "ipa", "--hop-times", "90, 10,dry", "--json").json
    assert {one["minutes"] for one in found["recipes"][0]["ingredients"] if one["kind"] == "hop"} == {90, 10, 4320}


@pytest.mark.parametrize(
    ("options", "message"), [(["--abv", "6-5"], "lower end"), (["--abv", 5, "--pick", 9], "no recipe 9")]
)
def test_a_bad_option_is_named(cli, stock, options, message):
    assert message in cli("recipe", "design", stock, *options, status=2).err


def test_a_small_mash_tun_is_warned_of(cli, stock):
    found = cli("recipe", "design", stock, "--style", "barleywine", "--mash-tun", 25, "--count", 1, "--json").json
    assert "The mash won't fit" in found["warnings"][0]
