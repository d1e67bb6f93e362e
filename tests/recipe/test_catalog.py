import pytest

from demijohn.recipe import catalog
from demijohn.recipe.styles import all_styles, pattern


def test_the_catalog_is_as_large_as_promised():
    assert len(catalog.malts()) >= 60
    assert len(catalog.hops()) >= 60
    assert len(catalog.yeasts()) >= 30
    assert all(len(hop.aroma) == len(catalog.AROMAS) and max(hop.aroma) >= 2 for hop in catalog.hops())


@pytest.mark.parametrize(
    ("entries", "find"),
    [(catalog.malts, catalog.find_malt), (catalog.hops, catalog.find_hop), (catalog.yeasts, catalog.find_yeast)],
)
def test_every_name_and_alias_finds_its_own_entry(entries, find):
    for entry in entries():
        assert [find(name) for name in (entry.ingredient.name, *entry.aliases)] == [entry] * (1 + len(entry.aliases))


@pytest.mark.parametrize(
    ("find", "written", "meant"),
    [
        (catalog.find_malt, "Oats, Flaked", "Flaked Oats"),
        (catalog.find_malt, "Caramel/Crystal Malt - 40L", "Crystal 40"),
        (catalog.find_malt, "C-120", "Crystal 120"),
        (catalog.find_malt, "Weyermann® CARAMUNICH® Type III", "Caramunich III"),
        (catalog.find_malt, "Marris Otter", "Maris Otter"),
        (catalog.find_malt, "light DME", "Light Dry Extract"),
        (catalog.find_hop, "Hallertauer Mittelfrueh", "Hallertauer Mittelfrüh"),
        (catalog.find_hop, "Hallertau Magnum pellets 2024", "Magnum"),
        (catalog.find_hop, "Centenial", "Centennial"),
        (catalog.find_yeast, "Fermentis W34/70", "SafLager W-34/70"),
        (catalog.find_yeast, "French Saison", "Wyeast 3711 French Saison"),
    ],
)
def test_a_near_name_is_matched(find, written, meant):
    assert find(written).ingredient.name == meant


@pytest.mark.parametrize(
    ("find", "written"),
    [
        (catalog.find_malt, "Roasted Oats"),
        (catalog.find_malt, "Caramunich IV"),
        (catalog.find_hop, "Citra Cryo"),
        (catalog.find_yeast, "SafAle S-05"),
    ],
)
def test_a_name_that_may_be_something_else_is_not_matched(find, written):
    assert find(written) is None


def test_a_crystal_malt_has_the_color_in_its_name():
    assert catalog.find_malt("Caramel 55L").ingredient.lovibond == 55
    assert catalog.find_malt("Crystal 150 EBC").ingredient.lovibond == pytest.approx(56.8, abs=0.1)


@pytest.mark.parametrize(
    ("name", "lovibond", "lintner", "role"),
    [("Hausmalz", 1.6, 100, "pilsner"), ("Tueste", 520, 0, "black"), ("Farm wheat", 2, 0, "raw_wheat")],
)
def test_an_unknown_malt_gets_its_role_from_its_figures(name, lovibond, lintner, role):
    assert catalog.malt_role(name, "grain", lovibond, lintner) == role


def test_patterns_name_only_what_the_catalog_has():
    malts = [entry.ingredient for entry in catalog.malts()]
    roles = {catalog.malt_role(malt.name, malt.kind, malt.lovibond, malt.lintner) for malt in malts}
    for one in map(pattern, {"any", *(style.family for style in all_styles())}):
        listed = [role for part in one.parts for role in part.roles]
        assert set(listed) <= roles
        assert len(listed) == len(set(listed))
        assert set(one.hops) <= {entry.group for entry in catalog.hops()}
        assert set(one.yeasts) <= {entry.group for entry in catalog.yeasts()}
        assert all(catalog.find_hop(stage.favorite) for stage in one.stages if stage.favorite)
