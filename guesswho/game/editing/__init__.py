"""The board editor, without its screens.

`changes` has the edits, as functions from one board to another. `prompts` has the questions that
the editor asks, such as "Who wears glasses?". `sources` starts a board from photos, names or a
file, and `storage` saves it. `controller` joins these together, and adds undo and advice.
`differences` describes the edit that is undone.
`own_box` applies the editor to the cards of someone who plays at a real table.
"""
