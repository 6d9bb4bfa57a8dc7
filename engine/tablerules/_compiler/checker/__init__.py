"""Checking a merged ruleset, and turning it into a typed model."""
