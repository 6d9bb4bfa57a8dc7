"""The bundled games, their variants, the decks and the JSON Schema."""
