"""Fit, validate, save, load and predict with intervals: once, for every job that learns from data.

A job describes itself in a `Job`, reads its tables into a `Dataset`, and calls the three verbs here.
"""

from demijohn.models.comparison import Comparison, compare
from demijohn.models.dataset import Dataset, Inputs, Reader, as_names, codes
from demijohn.models.fitting import Fit, fit
from demijohn.models.folds import split
from demijohn.models.job import Job
from demijohn.models.method import Fitted, Method, fit_each_target
from demijohn.models.model import Model, load
from demijohn.models.prediction import ModelSource, Predictions, predict
from demijohn.models.storage import stored
from demijohn.models.validation import Plan, Score, Validation

__all__ = [
    "Comparison",
    "Dataset",
    "Fit",
    "Fitted",
    "Inputs",
    "Job",
    "Method",
    "Model",
    "ModelSource",
    "Plan",
    "Predictions",
    "Reader",
    "Score",
    "Validation",
    "as_names",
    "codes",
    "compare",
    "fit",
    "fit_each_target",
    "load",
    "predict",
    "split",
    "stored",
]
