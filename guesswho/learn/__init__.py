"""Decision trees and forests, with scikit-learn's conventions. Only `__all__` is public.

The estimators are `id3`, `c45`, `cart` and `forest`. Each reads its input through `data/` and
makes the one type of `tree`: the first two with `multiway/`, the others with `kernel/`. `report/`
shows a fitted model, `storage/` saves it, and `scikit` fits it into scikit-learn's tools.
"""

import sys

from guesswho.learn.c45 import C45Classifier
from guesswho.learn.cart import CARTClassifier, CARTRegressor
from guesswho.learn.data import dataset
from guesswho.learn.forest import ForestClassifier, ForestRegressor
from guesswho.learn.id3 import ID3Classifier
from guesswho.learn.storage.loading import load_model
from guesswho.learn.storage.saving import save_model
from guesswho.tables.read import read_table

__all__ = [
    "C45Classifier",
    "CARTClassifier",
    "CARTRegressor",
    "ForestClassifier",
    "ForestRegressor",
    "ID3Classifier",
    "load_model",
    "read_table",
    "save_model",
]

# Models that the first release pickled look for their features' class under this name.
sys.modules["guesswho.learn.dataset"] = dataset
