"""Loading a game, and starting it."""
