"""Predict what a panel will taste, say why, and what to change; and work up tastings and reviews."""

from demijohn.flavor.examples import write_examples
from demijohn.flavor.predicting.comparison import compare
from demijohn.flavor.predicting.verbs import fit, load, predict

__all__ = ["compare", "fit", "load", "predict", "write_examples"]
