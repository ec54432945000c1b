"""The fast, vectorised CART algorithm that grows the binary trees of CART and the forests.

Read `textbook/cart.py` first. This package finds splits with the same loss, and adds:

- Presorting. Each column is sorted once, and a split keeps both its sides in order.
- Prefix sums. One pass along a sorted column scores all its thresholds.
- Breiman's ordering. For k categories it tries k − 1 cuts rather than 2ᵏ⁻¹ subsets.
  `split_search.order_categories` gives the limits of this.
- Breadth-first growth. A whole level of one or several trees grows at once, because a large tree
  has tens of thousands of nodes, and most are too small to be worth a NumPy call of their own.
- Weakest-link pruning, which finds the best subtree for every alpha at once (`pruning`).
- Missing values, row weights, a limit on the leaves, and random choice of features.

Growing a level takes four steps:

1. The rows of the level lie in one array, in which each node is a *segment* (`segments`).
2. A *trial* pairs a node with a feature. The rows of many trials are sorted by their features at
   once. Categories are put in an order in which the best subset comes first (`split_search`).
3. Prefix sums along the sorted segments give the loss of every possible cut (`criteria`), and each
   trial keeps its lowest.
4. Each node takes its best trial. That trial's sorted segment, cut in two, becomes two segments of
   the next level (`growth`).

Every prefix sum is a sum of integers, so equally good splits get exactly the same score, and the
first of them wins.
"""
