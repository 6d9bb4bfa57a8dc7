"""Finding out, by playing, what a house rule really does."""
