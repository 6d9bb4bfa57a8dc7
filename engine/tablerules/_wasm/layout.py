"""How a Python value is represented in WebAssembly: as a tagged 64-bit word, which may point to an object.

An even value is a whole number, doubled; `True` and `False` are 1 and 0. In an odd one, the high half is an address and
the low half a tag, whose last three bits say which family it is of.

Every object has the same header: how many items it has, where they are, and eight spare bytes, which hold a list's
room, a float, a generator's place or a worked sum's attributes. The items are values, and follow the header unless a
list has outgrown it.
"""

HEADER = 16
SEQUENCE, OBJECT, DEEP, ATOM = 1, 3, 5, 7
"""Two values of the first or third family may be equal though their bits differ."""
OWN_EQUALITY = 1 << 11
"""Marks a kind of tuple that has its own `__eq__` and `__hash__`."""
TAG_BITS = 12
"""Above these, a function or generator has its first row in the table of functions."""
MOST_ARGUMENTS = 9
"""A function has a row for each number of arguments up to this."""
FIRST_CLASS = 8
LARGEST = (1 << 62) - 1
LIMB = 32
"""A number that is larger is `WIDE`: a row of limbs of this many bits, lowest first, the last with the sign."""


def tag(number: int, family: int) -> int:
    return number << 3 | family


TUPLE, LIST, BYTES, WORKED_SUM = (tag(number, SEQUENCE) for number in range(4))
FUNCTION, GENERATOR = (tag(number, OBJECT) for number in range(2))
TEXT, FLOAT, WIDE, DICT, SET, FRACTION, RANGE = (tag(number, DEEP) for number in range(7))
NONE, WORD, UNSET, OPAQUE = (tag(number, ATOM) for number in range(4))
"""A word is a text that was known when compiling, of which there is only one copy."""


def is_small(value: object) -> bool:
    return isinstance(value, int) and -LARGEST - 1 <= value <= LARGEST


def offset(item: int) -> int:
    return HEADER + 8 * item
