"""Playing a game to the end of a deal with a small phone looking on, and checking what the phone shows."""

from contextlib import closing
from random import Random

from tablerules._ai.bots import StrategyBot
from tablerules.saves._match import points
from tests.support.web_rig import Client, phone

SMALL_PHONE = {"width": 360, "height": 660}
NAMES = ["Ben", "Grandma", "Leo", "Ada", "Sam", "Kit", "Lou", "Max", "Eve"]

_WATCH = """async () => {
    const {store} = await import("/js/store.js");
    window.drawn = [];
    const note = () => drawn.push([store.frame.play.moment, document.querySelector("main").dataset.scene ?? ""]);
    new MutationObserver(note).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""
_OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const box = each.getBoundingClientRect();
    const rooms = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let parent = each.parentElement; parent; parent = parent.parentElement) {
        if (getComputedStyle(parent).overflowY !== "visible") rooms.push(parent.getBoundingClientRect());
    }
    return rooms.some((room) => box.top < room.top - 1 || box.bottom > room.bottom + 1
        || box.left < room.left - 1 || box.right > room.right + 1);
}).map((each) => each.getAttribute("aria-label") ?? each.textContent)"""


def seats_with_bots(players):
    return ",".join(["Mia=human", *(f"{name}=sensible" for name in NAMES[: players - 1])])


def held(frame):
    """The scene that is held in a frame, if any."""
    return next((scene for scene in frame["play"].get("scenes", ()) if scene.get("held")), None)


def play_until(table, client, holds, seat=0):
    """Make the seat's moves, as its game's own bot would, until a frame `holds` or the game is over."""
    runner = table.game_session.runner
    bot = StrategyBot(next(iter(runner.game.strategies), "random"))
    while not holds(client.until(lambda frame: holds(frame) or "turn" in frame["play"] or frame["play"]["over"])):
        if client.play["over"]:
            return False
        client.ask("move", text=str(bot.choose(runner.match.state.window(seat), Random(_made(table)))))
    return True


def out_of_view(page, selector):
    """What fits the selector, and is not wholly inside the viewport and all that scrolls round it."""
    return page.evaluate(_OUT_OF_VIEW, selector)


def check_deals(served, browser, game, players, deals=1, seed=2, picture=None):
    """Check so many ends of deals, and give how many there were. `picture` is given the page at each."""
    name, *variants = game.split("+")
    rehearsal, table = (served.table(name, seats_with_bots(players), variants, seed=seed) for _ in range(2))
    with closing(Client(rehearsal.seats[0])) as client:
        if not play_until(rehearsal, client, held) or held(client.frame)["kind"] != "round":
            return 0
    # Drawing a whole deal is slow, so the phone is opened just before its player's last move of the first.
    client, checked = Client(table.seats[0]), 0
    play_until(table, client, lambda frame: "turn" in frame["play"] and _made(table) == _made(rehearsal) - 1)
    page = phone(browser, table.seats[0], SMALL_PHONE)
    try:
        page.wait_for_selector(".felt")
        page.evaluate(_WATCH)
        while checked < deals and play_until(table, client, held) and (scene := held(client.frame))["kind"] == "round":
            page.wait_for_selector("[data-scene=round] [data-choice]")
            if picture:
                picture(page)
            _check_scene(page, scene, _is_scored(table, int(scene["id"].split(".")[2])))
            page.click("[data-scene=round] [data-choice]")
            client.until(lambda frame, scene=scene: (held(frame) or {}).get("id") != scene["id"])
            checked += 1
        assert not page.errors, page.errors
        return checked
    finally:
        client.close()
        page.context.close()


def _made(table):
    return sum(seat == 0 for seat, _ in table.game_session.runner.match.moves)


def _is_scored(table, move):
    before, after = points(table.game_session.runner.match)[move - 1 : move + 1]
    return before.state.scores != after.state.scores


def _check_scene(page, scene, is_scored):
    ended = int(scene["id"].split(".")[1])
    since = [kind for moment, kind in page.evaluate("drawn.splice(0)") if int(moment.split(".")[1]) >= ended]
    assert since and all(since), "the next deal was drawn first"
    assert page.locator("[data-breakdown]").count() == len(scene.get("breakdowns", ()))
    assert scene.get("breakdowns") or not is_scored, "a score changed with no breakdown"
    hidden = out_of_view(page, "[data-breakdown], .working > p, [data-choice], .felt :is([data-card], .die, .score)")
    assert not hidden, f"out of view: {hidden}"
