"""How the table looks and fits, in Chromium. `tests.long.small_phones` checks the fit of every bundled game."""

from itertools import pairwise

import pytest

from tests.support.in_view import OUT_OF_VIEW, SMALL_PHONES, draw, frames_of_a_game, seats

pytestmark = pytest.mark.slow
SMALL = SMALL_PHONES[0]


@pytest.fixture
def seated(served, phone):
    """Mia's small phone at a new table, when it is her turn."""

    def sit(game, players, **how):
        page = phone(served.table(game, seats(players), **how).seats[0], viewport=SMALL)
        page.wait_for_selector("[data-choice]")
        return page

    return sit


def boxes(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def labels(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(each => each.ariaLabel)")


def make(moves, table, join):
    """Make these moves for Mia, each when it is her turn."""
    client = join(table.seats[0])
    for text in moves:
        client.sync()
        client.until(lambda frame: frame["play"].get("turn"))
        client.do("move", text=text)


@pytest.mark.parametrize(("game", "players"), [("hearts", 4), ("texas-holdem", 6), ("texas-holdem", 10)])
def test_a_players_own_hand_and_score_are_always_in_view(served, phone, game, players):
    frames = frames_of_a_game(served, game, players, **{"deals": 2} if game == "texas-holdem" else {})
    seen = draw(phone(served.table("pig").host), frames, SMALL_PHONES[game == "hearts"])
    assert seen["faults"] == [] and seen["drawings"] > 4
    assert any(frame["play"]["over"] for frame in frames)


def test_a_hand_or_a_score_that_is_pushed_out_of_view_is_noticed(seated):
    page = seated("crazy-polish-poker", 2)
    assert page.locator(".hand .piece").count() > 15 and page.evaluate(OUT_OF_VIEW) == []
    page.locator(".mine").evaluate("mine => mine.style.translate = '0 3rem'")
    assert page.evaluate(OUT_OF_VIEW) == ["score"]
    page.locator(".hand").evaluate("hand => hand.style.translate = '0 1rem'")
    assert page.evaluate(OUT_OF_VIEW) == ["score", "hand"]


def test_the_table_keeps_clear_of_all_four_insets(seated):
    page, insets = seated("hearts", 4), {"top": 47, "left": 20, "bottom": 34, "right": 12}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    safe = {"top": 47, "left": 20, "bottom": SMALL["height"] - 34, "right": SMALL["width"] - 12}
    [table] = boxes(page, ".table")
    assert {side: table[side] for side in safe} == safe
    page.get_by_role("button", name="Log").click()
    page.wait_for_selector("dialog .content")
    [content] = boxes(page, "dialog .content")
    assert [content[side] for side in ("left", "bottom", "right")] == [safe["left"], safe["bottom"], safe["right"]]


@pytest.mark.parametrize("game", ["golf", "yahtzee"])
def test_whatever_answers_a_tap_is_a_real_button(seated, game):
    tags = "[...document.querySelectorAll('#app *')].filter((x) => x.handlers?.click).map((x) => x.tagName)"
    assert set(seated(game, 2).evaluate(tags)) == {"BUTTON"}


def test_every_box_of_a_long_score_card_is_in_view_at_once(served, phone, join):
    table = served.table("yahtzee", "Mia=human,Ben=human,Ada=human,Leo=human")
    page = phone(table.seats[0], viewport=SMALL)
    make(["roll"], table, join)
    page.wait_for_selector(".box")
    [cloth], open_boxes = boxes(page, ".cloth"), boxes(page, ".box")
    assert len(open_boxes) == 13 and all(
        cloth["top"] < box["top"] < box["bottom"] < cloth["bottom"] for box in open_boxes
    )


def test_wichita_has_piles_and_the_total_of_its_dice(served, phone, join):
    table = served.table("wichita", "Mia=human,Ben=human", rolls=[6, 6, 1, 1, 6, 4], seed=1)
    page = phone(table.seats[0], viewport=SMALL)
    make(["roll", "draw 6", "pile 10", "pile 8+2"], table, join)
    page.get_by_text("2 piles").wait_for()
    assert labels(page, ".mine .heap") == ["a pile of 10 of hearts", "a pile of 2 of diamonds and 8 of diamonds"]
    assert all(left["right"] < right["left"] for left, right in pairwise(boxes(page, ".mine .heap")))
    assert page.locator(".middle .note").inner_text() == "total 10"


def test_thousands_is_a_grid_of_die_faces(served, phone, join):
    table = served.table("thousands", seats(1))
    page = phone(table.seats[0], viewport=SMALL)
    make(["place hundreds", "place hundreds", "place ones"], table, join)
    page.locator(".mine .die:has(i)").nth(2).wait_for()
    cells = boxes(page, ".mine .die")
    assert len(cells) == 9 and all(44 <= cell["width"] == pytest.approx(cell["height"]) for cell in cells)
    assert len({round(cell["x"]) for cell in cells}) == len({round(cell["y"]) for cell in cells}) == 3
    pips = page.locator(".mine .die").evaluate_all("all => all.map(each => each.children.length)")
    rows = [100 * sum(pips[:3]), 10 * sum(pips[3:6]), sum(pips[6:])]
    assert sum(rows) == table.game_session.runner.match.state.scores[0] > 200
    assert page.locator(".mine .note").all_inner_texts() == [str(rows[0]), str(rows[2])]


def test_find_the_codes_five_faces_lie_apart_in_one_row(served, phone):
    page = phone(served.table("find-the-code", ",".join(["human"] * 10)).seats[0], viewport=SMALL)
    page.wait_for_selector(".buzzer")
    faces = boxes(page, "[data-zone^=faces] .die")
    assert len(faces) == 5 and len({face["y"] for face in faces}) == 1 and faces[0]["width"] >= 44
    assert all(left["right"] < right["left"] for left, right in pairwise(faces))
    assert page.locator(".cloth").evaluate("cloth => cloth.scrollHeight <= cloth.clientHeight + 1")


def test_crazy_polish_poker_shows_the_total_and_a_pot_of_chips(served, phone, join):
    table = served.table("crazy-polish-poker", "Mia=human,Ben=human", rolls=[6, 6, 1, 1, 3, 4])
    page = phone(table.seats[0], viewport=SMALL)
    make(["roll"], table, join)
    page.locator(".middle .note", has_text="total 7").wait_for()
    assert page.locator(".middle .chips i").count() == 1
