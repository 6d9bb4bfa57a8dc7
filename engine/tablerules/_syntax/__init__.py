"""The front end: finds ruleset files, parses them, and merges a game and its variants into one document.

Read `parse` first (YAML, the schema and formulas), then `merge` (variants), then `registry` (plugins, and finding files
by id). Name resolution and type checking come later, in `_compiler`. This package may import only `plugin` and `_base`.
"""
