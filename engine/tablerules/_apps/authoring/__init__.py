"""Tools for whoever writes a ruleset: the work behind `tablerules check`, `show`, `new`, `list` and `schema`.

Start at `checking.py`, which loads files and gathers their faults, with the help of `error_recovery.py` and the linters
in `lint.py`. `showing.py` and `names.py` print a merged game, and `starters.py` fills in the templates of new files.
The package may import `testing` and the layers below it, and `lab` and `saves`, but no other app.
"""
