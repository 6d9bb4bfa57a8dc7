"""Turning the typed model into Python functions."""
