"""A file as people save it -> typed columns. `read` joins the steps, and `layout` records them.

`formats` turns bytes into rows or a document, `detect` finds the grid of text in those, and
`kinds` types each of its columns.
"""
