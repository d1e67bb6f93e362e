import pytest

from demijohn.errors import InputError
from demijohn.recipe.equipment import PROFILES, load_equipment


def test_built_in_profiles_by_name():
    assert [load_equipment(name).sparge for name in ("BIAB", "no-sparge", "three-vessel")] == [False, False, True]
    with pytest.raises(InputError, match="Did you mean 'biab'"):
        load_equipment("biabb")


def test_a_brewers_own_file_builds_on_a_profile_and_takes_units(write):
    own = load_equipment(
        write('based_on = "biab"\nkettle_loss_l = "2 qt"\ngrain_c = "68 °F"\nkettle_l = 40', "shed.toml")
    )
    assert (own.name, own.kettle_loss_l, own.grain_c, own.kettle_l) == (
        "shed",
        pytest.approx(1.8927059),
        pytest.approx(20),
        40,
    )
    assert own.grain_absorption_l_per_kg == PROFILES["biab"].grain_absorption_l_per_kg


def test_a_profile_from_beerxml(write):
    fields = (
        "<NAME>Shed</NAME><BOIL_SIZE>30</BOIL_SIZE><EVAP_RATE>10</EVAP_RATE><TRUB_CHILLER_LOSS>2</TRUB_CHILLER_LOSS>"
    )
    own = load_equipment(write(f"<EQUIPMENTS><EQUIPMENT>{fields}</EQUIPMENT></EQUIPMENTS>", "shed.xml"))
    assert (own.name, own.boil_off_l_per_hour, own.kettle_loss_l) == ("Shed", 3, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kettle_loss = 2", "Did you mean 'kettle_loss_l'"),
        ("kettle_loss_l = -2", "kettle loss must be between"),
        ('kettle_loss_l = "2 kg"', "'kg' is not a unit that converts to L"),
        ("kettle_loss_l = nan", "must be a number"),
        ('sparge = "no"', "true or false"),
        ('based_on = "bag"', "there is no 'bag'"),
        ("kettle_loss_l = 2 gal", "line 1"),
    ],
)
def test_a_bad_profile_is_refused_by_name(write, text, message):
    with pytest.raises(InputError, match=f"shed.toml.*{message}"):
        load_equipment(write(text, "shed.toml"))
