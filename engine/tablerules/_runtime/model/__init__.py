"""A game in play as a flat list of slots, and the things, cards and dice that they hold."""
