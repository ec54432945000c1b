"""The algorithms that choose questions.

- `belief.py` tracks who the secret may be, by Bayes' rule. Start reading there.
- `scoring.py` computes a question's information gain, and `greedy.py` finds the highest.
- `optimal_tree.py` searches for the tree with the fewest questions on average.
- `duel/` maximises the probability of winning against an opponent.
"""
