"""The intermediate language, in which the checker writes a game and from which a back end makes code."""
