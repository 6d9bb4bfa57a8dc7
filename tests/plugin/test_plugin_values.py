"""The contract's values refuse a plugin author's slips where they are made."""

import pytest

from tablerules.plugin import Ask, Card, Function, Number, OneOf, Phase, Step


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Number(0, 2.5), "whole numbers"),
        (lambda: OneOf({"a", "b"}), "not a set"),
        (lambda: OneOf("ab"), "not a str"),
        (lambda: OneOf([1.5]), "not 1.5"),
        (lambda: Ask({0: {"go": None}}, then=print), "name of a method"),
        (lambda: Ask({"go": None}, then="next"), "each seat"),
        (lambda: Ask({0: {"go": [1, 2]}}, then="next"), "choice of `go`"),
        (lambda: Function(len, "cards", "number"), "with the comma"),
    ],
)
def test_slips_are_named(make, words):
    with pytest.raises(TypeError, match=words):
        make()


def test_two_copies_of_a_face_are_different_cards():
    first, again, second = (Card("KH", {"rank": "K"}, token) for token in (71, 71, 72))
    assert len({first, again, second}) == 2
    assert first["rank"] == "K"
    assert "71" not in repr(first)
    assert OneOf(iter([first, second])).values == (first, second)


@pytest.mark.parametrize("base", [Step, Phase])
def test_the_default_description_is_the_authors_own_first_line(base):
    class Silent(base):
        pass

    class Told(base):
        """All pay one.

        More detail.
        """

    class Child(Told):
        pass

    assert [kind().describe({}) for kind in (Silent, Told, Child)] == ["", "All pay one.", "All pay one."]
