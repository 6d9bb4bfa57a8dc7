"""Putting variants in order and merging them into their game."""
