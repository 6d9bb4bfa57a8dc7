"""A game in play: the engine's `Position`, and the `State` that programs see."""
