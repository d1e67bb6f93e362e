"""How the programs that write recipe files calculate, so that a brewer sees the figures they know."""

from demijohn.recipe.model import Equipment, Settings

TEXTBOOK = Settings()
BEERSMITH = Settings(
    "BeerSmith", boil_gravity="pre-boil", loss_takes_sugar=False, whirlpool_c=90.2, attenuation_per_mash_c=2.25
)
BEERSMITH_1 = Settings("BeerSmith 1", boil_gravity="pre-boil", loss_takes_color=False, loss_takes_sugar=False)
BREWFATHER = Settings("Brewfather")
BREWERS_FRIEND = Settings(
    "Brewer's Friend",
    boil_gravity="pre-boil",
    loss_takes_bitterness=False,
    loss_takes_color=False,
    loss_takes_sugar=False,
)
GRAINFATHER = Settings("Grainfather")
# Its files leave the equipment out. These are the figures that its help pages give for the G30.
GRAINFATHER_G30 = Equipment("Grainfather G30", kettle_loss_l=2, grain_absorption_l_per_kg=0.8)
BEERSMITH_STEEPING_EFFICIENCY = 15.0  # what it takes from the grain of an extract recipe

PROGRAMS = {"textbook": TEXTBOOK, "beersmith": BEERSMITH, "brewfather": BREWFATHER, "brewers-friend": BREWERS_FRIEND}
