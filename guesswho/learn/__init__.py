"""Decision trees and random forests, with scikit-learn's conventions. Only `__all__` is public.

The estimators are in `id3`, `c45`, `cart` and `forest`, and their base classes in `estimator` and
`encoded_model`. Each reads its input through `data/` and builds the one type of tree, which is in
`tree`. ID3 and C4.5 grow it with `multiway`, and the others with `kernel/`. `report/` shows a
fitted model, `storage` saves it, and `scikit` lets it work with scikit-learn's tools.
"""

import sys

from guesswho.learn.c45 import C45Classifier
from guesswho.learn.cart import CARTClassifier, CARTRegressor
from guesswho.learn.data import dataset
from guesswho.learn.forest import ForestClassifier, ForestRegressor
from guesswho.learn.id3 import ID3Classifier
from guesswho.learn.storage import load_model, save_model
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

# A pickled estimator names the modules of its own class, of `Tree` and of `Feature`, and the fields
# of all three, so these must keep their names. Pickles from the first release look for `Feature`
# under this module name.
sys.modules["guesswho.learn.dataset"] = dataset
