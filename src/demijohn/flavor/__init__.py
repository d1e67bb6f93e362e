"""Predict what a panel will taste, say why, and what to change; and work up tastings and reviews."""

from demijohn.flavor.examples import write_examples
from demijohn.flavor.explaining.correlations import correlate
from demijohn.flavor.explaining.explanation import explain
from demijohn.flavor.explaining.stability import stability
from demijohn.flavor.improving.advice import improve
from demijohn.flavor.improving.sheet import draft_sheet
from demijohn.flavor.predicting.comparison import compare
from demijohn.flavor.predicting.verbs import fit, load, predict
from demijohn.flavor.predicting.verdicts import verdict_words
from demijohn.flavor.reviewing.summary import reviews
from demijohn.flavor.tasting.ballots import ballots
from demijohn.flavor.tasting.difference import difference, plan_difference
from demijohn.flavor.tasting.panel import panel

__all__ = [
    "ballots",
    "compare",
    "correlate",
    "difference",
    "draft_sheet",
    "explain",
    "fit",
    "improve",
    "load",
    "panel",
    "plan_difference",
    "predict",
    "reviews",
    "stability",
    "verdict_words",
    "write_examples",
]
