"""The compiler's front end: name resolution, type checking, and lowering a merged ruleset to the IR.

Start with `driver.py`, which runs the stages in order and fills in the `Model` of `model.py`. Formulas go through
`formulas.py` and `type_checker.py`, and steps through `lowering.py` and the modules of `verbs/`. Checking and lowering
are one pass: what checks a formula or a step also returns its IR. Faults are collected as it goes, so that one run
reports them all.

It may import `ir` and `english`, and `_syntax`, `_runtime`, `plugin` and `_base`.
"""
