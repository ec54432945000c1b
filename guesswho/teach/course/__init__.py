"""The course: seven short lessons that lead from yes-or-no questions to random forests.

`steps` defines what a lesson is made of, and `marking` judges a typed answer. `hands` deals cards
and `exercises` sets the problems, which `lessons` and `tree_lessons` put in order and explain.
`controller` takes a student through the lessons, and `worksheet` puts the same exercises on paper.
"""
