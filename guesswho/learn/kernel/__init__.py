"""The fast grower of binary trees that CART and the forests share.

Read `textbook/cart.py` first: this finds splits of the same loss, and adds to it

- presorting: each column is sorted once, and a split keeps both its sides in order;
- prefix sums: one pass along a sorted column scores all its thresholds;
- Breiman's ordering: k categories need k − 1 cuts, not 2ᵏ⁻¹ subsets (`categories` has the limits);
- breadth-first growth, vectorised: a whole level at once, of one tree or of several, since a large
  tree has tens of thousands of nodes and most are too small to repay a numpy call;
- weakest-link pruning, which finds the best subtree for every alpha at once (`cost_complexity`);
- missing values, row weights (`units`), a limit on leaves (`best_first`), and random features.

A level takes four steps:

1. The rows of a level lie in one array, and each node is a *run*, or segment, of it (`runs`).
2. A *trial* pairs a node with a feature. The rows of many trials are put in order of their
   features at once (`sorting`). Categories are given an order of their own, in which the best
   subset comes first (`categories`).
3. Running sums along the sorted runs give the loss of every possible cut (`criteria`), and each
   trial keeps its lowest (`split_search`).
4. Each node takes its best trial. That trial's sorted run, cut in two, is two runs of the next
   level (`growth`).

Every running sum is of integers, so splits that are equal score exactly alike, and the first wins.
"""
