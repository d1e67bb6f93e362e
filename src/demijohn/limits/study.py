"""Limits on the swarm methods and their study."""

from demijohn.limits import Limit

TRIALS = Limit(1, 500)
POPULATION = Limit(4, 2000)
EVALUATIONS = Limit(100, 5_000_000)
STOP_ERROR = Limit(0, 1000)
SHARE = Limit(0, 1)  # the constriction, the disturbance and the crossover rate
WEIGHT = Limit(0, 4)  # PSO's learning factors and DE's F
INGREDIENTS = 500
