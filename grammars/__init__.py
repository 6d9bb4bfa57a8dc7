"""The lark grammars for formulas and for pile arithmetic."""
