"""Samples: games that agree with all that one seat knows."""
