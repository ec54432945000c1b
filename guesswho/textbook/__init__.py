"""Each algorithm in one page of plain Python. Read these first.

A question splits a set of cards in two. Each page scores the splits in its own way:

- `greedy` scores them by the information gain of the answer.
- `bayes` does the same when answers may be wrong.
- `optimal_tree` scores them by the number of questions that are still needed.
- `duel` scores them by the probability of winning against a perfect opponent.
- `best_response` scores them by the probability of winning against a known mixed strategy.
- `id3` and `cart` score them by the purity of a class label.

These pages are slow, and the program does not use them. The fast versions are in `solver/` and
`learn/`, and the tests check that they give the same results as these.
"""
