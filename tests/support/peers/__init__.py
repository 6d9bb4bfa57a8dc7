"""Bundled games written again as plain programs, for the rulesets to be compared with move by move."""
