"""Score breakdowns: the working behind each change of a score, derived from the formulas as they ran.

`sites.py` slices the program for the statements that lead to a score, and has the traced build keep a snapshot at each.
Only when a breakdown is asked for are their formulas gone over again: `interpreter.py` evaluates the IR on what the
readers may know, `decomposition.py` takes a number apart, and `accountant.py` makes a move's breakdowns of the terms.

It may import `checker`, `ir` and `english`, and `_syntax`, `_runtime`, `plugin` and `_base`.
"""
