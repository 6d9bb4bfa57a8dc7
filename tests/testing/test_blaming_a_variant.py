"""What `tablerules test` says of a variant is said of the right line, and is true."""

import pytest

from tablerules.testing import check_conformance, run_examples

STUCK = "variant: ours\nof: pig\nmoves:\n  roll: {if: me.banked + stake < 5}\n  hold: {if: me.banked + stake < 5}\n"


@pytest.mark.parametrize(
    ("example", "line", "when"),
    [
        ("rolls: [6]\n    play: [roll]", 10, "after `roll`"),
        ("given: {me.banked: 9}\n    at: turn", 10, "as this example starts"),
    ],
)
def test_a_dead_end_in_an_example_is_told_at_the_example(build, example, line, when):
    results = run_examples(build("pig", f"{STUCK}examples:\n  it:\n    {example}\n"))
    (fault,) = next(each.faults for each in results if each.file == "ours")
    assert fault.message == f"{when}, a player is asked here, but has no legal move (player 1)"
    assert (fault.place.source.name.endswith("file1.yaml"), fault.place.line) == (True, line)
    assert fault.also.source.name.endswith("pig.yaml")


@pytest.mark.parametrize(("size", "unused"), [(4, 0), (99, 1)])
def test_a_new_clause_that_needs_no_choice_comes_up_when_it_refuses_a_move(build, size, unused):
    way_out = "{if: base or len(me.hand) == 4}"
    moves = f"play: {{if: base and len(me.hand) != {size}}}, draw: {way_out}, pass: {way_out}"
    game = build("crazy-eights", f"variant: ours\nof: crazy-eights\nmoves: {{{moves}}}\n")
    lines = check_conformance(game, games=2)
    assert sum(f"`base and len(me.hand) != {size}` never came up" in each for each in lines) == unused


def test_so_does_one_that_takes_the_place_of_a_condition_on_the_choice(build):
    game = build("crazy-eights", "variant: ours\nof: crazy-eights\nmoves: {play: {if: len(me.hand) > 0}}\n")
    assert [each for each in check_conformance(game, games=2) if "len(me.hand) > 0" in each] == []
