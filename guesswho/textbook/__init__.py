"""Each algorithm in a page of plain Python. Read these first.

A question splits a set of cards in two. Each page scores the splits in its own way:

- `questioner`, by the information in the answer;
- `weighing`, by the same when answers may be wrong;
- `fewest`, by the questions still needed;
- `duel`, by the chance of winning;
- `cart`, by the purity of a label.

Nothing here is quick, and the program does not run on it. The fast versions are in `solver/` and
`learn/`, and the tests hold them equal to these.
"""
