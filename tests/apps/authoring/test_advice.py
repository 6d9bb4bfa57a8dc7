"""`check` warns of house rules that play, but not as their authors meant; and keeps quiet once they are mended."""

import pytest
from click.testing import CliRunner

from tablerules._apps.cli import cli


@pytest.fixture
def said(tmp_path):
    def said(game, *variants):
        names = [game]
        for number, text in enumerate(variants):
            path = tmp_path / f"v{number}.yaml"
            path.write_text(f"format: 1\nvariant: v{number}\nof: {game}\n{text}\n", encoding="utf-8")
            names.append(str(path))
        result = CliRunner().invoke(cli, ["check", "+".join(names)])
        assert result.exit_code == 0, result.output
        warnings = [line.partition("warning: ")[2] for line in result.output.splitlines() if "warning: " in line]
        return "\n".join(each for each in warnings if "outdates" not in each and "still tests for" not in each)

    return said


DOUBLE = "moves: {double: {during: turn, limit: once per game, do: [set: stake *= 2]}}\n"
GIFT = "triggers: {t: {after: hold, do: [{ask: me, moves: {gift: {choose: {n: {one_of: 1 to 3}}}}}]}}\n"
BONUS = "player: {bonus: 0}\ntriggers: {t: {after: roll, if: die == 6, do: [set: me.bonus = me.bonus + 1]}}\n"
STEPS = "moves: {hold: {do: [set: next_player = me]}}"


@pytest.mark.slow(but=["never read"])
@pytest.mark.parametrize(
    ("game", "wrong", "warning", "mended"),
    [
        (
            "pig",
            DOUBLE,
            "no strategy mentions `double`, so bots pass it over",
            [DOUBLE + "bots: {sensible: {double: true}}"],
        ),
        (
            "pig",
            GIFT,
            "no strategy mentions `gift`, so bots choose at random",
            [GIFT.replace("{choose: {n: {one_of: 1 to 3}}}", "{}")],
        ),
        (
            "pig",
            BONUS,
            "`bonus` is set, but nothing",
            [BONUS + "score: base + me.bonus", BONUS + "layout: {bonus: {hide: false}}"],
        ),
        ("pig", STEPS, "this replaces all the steps that `hold` had", [STEPS.replace("[", "[base, ")]),
        (
            "crazy-eights",
            "moves: {play: {if: card.rank != 3}}",
            "this replaces the condition `playable(card)` that `play` had",
            ["moves: {play: {if: base and card.rank != 3}}", "moves: {play: {if: card.rank != 3, about: No threes.}}"],
        ),
        (
            "farkle",
            "rules: {'set_worth(face, size)': {cases: {size >= 4: 1000, size >= 5: 2000}}}",
            "the case `size >= 5` of `set_worth` is never taken: `size >= 4` hides it",
            ["rules: {'set_worth(face, size)': {cases: {size >= 5: 2000, size >= 4: 1000, size >= 3: 1}}}"],
        ),
        (
            "hearts",
            "triggers: {t: {after: round, if: me.points == 100, do: [set: me.points = 50]}}",
            "`round` is nobody's turn, so `me` here is just one player",
            ["triggers: {t: {after: round, do: [each: [{set: me.points = 50, if: me.points == 100}]]}}"],
        ),
        (
            "pig",
            "triggers: {t: {before: game, do: [set: stake = 10]}}",
            "`stake` goes back to its `start` as each `turn` begins",
            ["triggers: {t: {before: turn, do: [set: stake = 10 + me.seat]}}"],
        ),
    ],
    ids=["move", "ask", "never read", "steps", "condition", "case", "me", "reset"],
)
def test_a_silent_mistake_is_warned_of(said, game, wrong, warning, mended):
    assert warning in said(game, wrong)
    assert [said(game, each) for each in mended] == [""] * len(mended)


@pytest.mark.parametrize(
    ("later", "warning"),
    [
        (
            "c.suit == diamonds: 1",
            "the case `card == JD` of `cost` is never taken: `c.suit == diamonds` of `v1` hides it",
        ),
        ("c.value > 10: 1", "is never taken"),
        ("c.suit == clubs: 1, otherwise: 0", "these cases hide all those of `v0`"),
        ("c.suit == diamonds and broken: 1", ""),
        ("c.suit == diamonds and c != JD: 1", ""),
    ],
)
def test_cases_that_hide_another_variants_are_warned_of(said, later, warning):
    first = "rules: {'cost(card)': {cases: {card == JD: -10}}}"
    found = said("hearts", first, "after: [v0]\nrules: {'cost(c)': {cases: {" + later + "}}}")
    assert warning in found
    assert bool(found) == bool(warning)
