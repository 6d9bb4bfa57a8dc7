"""Who owns, sees and remembers what, and who may read an event."""
