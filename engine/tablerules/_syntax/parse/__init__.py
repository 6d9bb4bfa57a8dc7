"""Parses a ruleset file into a syntax tree whose nodes know their source positions.

`files` decodes the bytes, `document` parses the YAML into the tree of `nodes`, and `schema` validates its shape. Later
stages read the tree through `access`, and parse each formula with `formula` into a `formula_ast`. Start with `nodes`
and `document`. The `*_hints` modules turn the errors of PyYAML, jsonschema and Lark into messages for people who don't
program. This package may import only `plugin` and `_base`.
"""
