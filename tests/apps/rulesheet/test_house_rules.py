"""A house rule's sheet keeps the scoring that it builds on, marks what it may undo, and has no bookkeeping."""

import pytest

from tests.support.sheets import as_stated, sheet

OPEN_TILES = "Your score is the sum of your open tiles."
THREE_MORE = "score: {is: base + 3, about: Add 3.}"
NOTE = """
table: {previous: {start: 0, resets: turn}}
triggers: {remember: {before: roll, do: [set: previous = die]}}
"""
TWICE = "rules: {bust: {is: base or die == previous, about: So does a face twice running.}}"


def variant(game, body, about="Our way.", name="ours"):
    return f"variant: {name}\nof: {game}\n" + f"about: {about}\n" * bool(about) + f"{body}\n"


@pytest.mark.usefixtures("no_worked_turn")
class TestScoring:
    def test_a_score_that_builds_on_base_keeps_the_usual_sentence(self, build):
        text = sheet(build("shut-the-box", variant("shut-the-box", THREE_MORE)))
        assert f"Add 3. Apart from that: {OPEN_TILES}" in text

    def test_two_that_build_on_it_keep_all_three_sentences(self, build):
        other = variant("shut-the-box", "after: [ours]\nscore: {is: base + 4, about: Add 4.}", name="theirs")
        text = sheet(build("shut-the-box", variant("shut-the-box", THREE_MORE), other))
        assert [text.count(each) for each in ("Add 3.", "Add 4.", OPEN_TILES)] == [1, 1, 1]

    @pytest.mark.parametrize(
        "score", ["{is: len(me.tiles), about: Count them.}", "{is: base + 3, about: Sum plus 3., depends_on: base}"]
    )
    def test_a_sentence_for_the_whole_score_stands_alone(self, build, score):
        assert OPEN_TILES not in sheet(build("shut-the-box", variant("shut-the-box", f"score: {score}")))

    def test_a_base_with_no_sentence_gets_a_made_one(self, build):
        game = "game: g\nplayers: 2\nplayer: {gold: 1}\nphases: {game: [each: [set: me.gold += 1]]}\nscore: me.gold"
        assert "Add 3. Apart from that: Your score is your gold." in sheet(build(game, variant("g", THREE_MORE)))

    def test_a_measure_of_winning_that_builds_on_base_is_kept(self, build):
        game = "game: g\nplayers: 2\nplayer: {gold: 1}\nphases: {game: [each: [set: me.gold += 1]]}\n"
        ours = variant("g", "winner: {highest: base + 3, about: Add 3.}")
        text = sheet(build(game + "winner: {highest: me.gold}", ours))
        assert "Add 3. Apart from that: The highest gold wins." in text

    def test_a_winner_that_builds_on_base_keeps_the_usual_way(self, build):
        body = "winner: {is: base and me.score < 9, about: You need under 9.}"
        text = sheet(build("shut-the-box", variant("shut-the-box", body)))
        assert "You need under 9. Apart from that: The lowest score wins." in text


@pytest.mark.usefixtures("no_worked_turn")
def test_a_house_rule_is_not_said_to_undo_a_sentence_that_may_stand(build):
    text = sheet(build("go-fish", variant("go-fish", "steps: {fishing/if: []}", "No lucky draws.")))
    assert "if not, draw a card. This takes priority: No lucky draws." in text
    assert "overrides it" not in text


@pytest.mark.usefixtures("no_worked_turn")
@pytest.mark.parametrize("when", ["after: turn", "after: roll"])
def test_another_turn_marks_what_ends_a_turn_or_counts_turns(build, when):
    body = f"triggers: {{more: {{{when}, if: sum(dice) == 2, do: [again: must]}}}}"
    text = sheet(build("shut-the-box", variant("shut-the-box", body)))
    for usual in ("your go is over", "Each player has one go", "until a roll fits nothing or"):
        assert usual in text
        assert usual not in as_stated(text)
    assert "Roll both dice." in as_stated(text)


def test_a_variant_s_words_stand_for_its_helper_variable(build):
    game = build("pig", variant("pig", NOTE + TWICE))
    assert "previous" not in sheet(game).lower()
    assert "the previous is now the die" in sheet(game, full=True)


@pytest.mark.usefixtures("no_worked_turn")
@pytest.mark.parametrize(
    ("body", "about"),
    [
        (NOTE + TWICE, ""),
        (NOTE + "rules: {bust: base or die == previous}", "Our way."),
        (NOTE + "score: {is: base + previous, about: And a bit.}", "Our way."),
        (NOTE.replace("= die", "+= die") + TWICE, "Our way."),
        (NOTE.replace("do:", "if: die > 2, do:") + TWICE, "Our way."),
    ],
)
def test_a_variable_that_no_words_stand_for_is_told(build, body, about):
    text = sheet(build("pig", variant("pig", body, about)))
    assert "previous" in next(line for line in text.splitlines() if "First," in line)


@pytest.mark.usefixtures("no_worked_turn")
def test_a_condition_on_a_helper_variable_gives_the_variant_s_words(build):
    move = "moves: {cash: {about: Take 5., during: turn, if: previous == 6, do: [set: me.banked += 5]}}"
    text = sheet(build("pig", variant("pig", NOTE + move, "Cash in a roll after a 6.")))
    assert "Take 5. Only as the house rule allows: Cash in a roll after a 6." in text
    assert "previous" not in text.lower()


@pytest.mark.usefixtures("no_worked_turn")
def test_a_list_whose_name_says_nothing_is_left_to_the_variant_s_words(build):
    boxes = "three-of-a-kind, four-of-a-kind, full-house, small-straight, large-straight, yahtzee, chance"
    body = f"rules: {{lower: [pair, {boxes}]}}"
    assert "The lower is" not in sheet(build("yahtzee", variant("yahtzee", body)))
    assert "The lower is" in sheet(build("yahtzee", variant("yahtzee", body, "")))
