"""Checking that a player's own hand and score can be seen: a game is played, and a page then draws its frames."""

import json
from random import Random

from tests.support.tapped_games import SHORT
from tests.support.web_rig import Client

SMALL_PHONES = [{"width": 360, "height": 660}, {"width": 375, "height": 667}]
NAMES = ["Mia", "Ben", "Grandma", "Leo", "Ada", "Christopher", "Zoe", "Sam", "Ivy", "Max", "Uma", "Kit"]

OUT_OF_VIEW = """() => {
    const isInView = (element) => {
        const box = element.getBoundingClientRect();
        const bounds = [new DOMRect(0, 0, innerWidth, innerHeight)];
        for (let around = element.parentElement; around; around = around.parentElement) {
            if (getComputedStyle(around).overflowY !== "visible") bounds.push(around.getBoundingClientRect());
        }
        const spills = (to) => [to.top - box.top, box.bottom - to.bottom, to.left - box.left, box.right - to.right];
        return box.height > 8 && Math.max(...bounds.flatMap(spills)) < 2;
    };
    const wanted = {score: ".player.mine .score", hand: ".hand .piece > *", "own cards": ".player.mine .piece > *"};
    return Object.keys(wanted).filter((what) => ![...document.querySelectorAll(wanted[what])].every(isInView));
}"""
"""A script that lists what of the player's own is cut off, by the screen or by anything that scrolls."""

_DRAW = """async (text) => {
    const modules = ["store", "dom", "fit", "scenes"].map((name) => import(`/js/${name}.js`));
    const [{change}, {patch}, {fitFelts}, {sceneTable}] = await Promise.all(modules);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const [app] = all("#app");
    const seen = {drawings: 0, scrolled: 0, faults: []};
    const look = (position, cards) => {
        const faults = (OUT_OF_VIEW)();
        if (all(".player.mine .score").length !== 1) faults.push("no score");
        if (all(".hand .piece").length < cards) faults.push("no hand");
        seen.faults.push(...faults.map((fault) => `${fault} at ${position}`));
        seen.scrolled += all(".cloth").some((each) => each.scrollHeight > each.clientHeight + 1);
        seen.drawings += 1;
    };
    app.replaceChildren();
    for (const frame of JSON.parse(text)) {
        const {scenes = [], ...play} = frame.play;
        change({frame: {...frame, play}});
        const held = (play.board.held ?? []).flatMap((item) => item.pieces);
        look(play.position, held.filter((piece) => piece.kind !== "gap").length);
        for (const scene of scenes.filter((each) => each.held && each.board)) {
            patch(app, [sceneTable(frame, scene)]);
            fitFelts(play.position);
            look(`the scene "${scene.title}"`, 0);
        }
    }
    return seen;
}""".replace("OUT_OF_VIEW", OUT_OF_VIEW)


def seats(count):
    return ",".join([f"{NAMES[0]}=human", *(f"{name}=sensible" for name in NAMES[1:count])])


def _shape(play):
    """What of a frame bears most on the room that it needs."""
    board = play["board"]
    sizes = [
        [len(item.get("pieces", ())) + len(item.get("piles", ())) + len(item.get("heaps", ())) for item in items]
        for items in (board.get("held", ()), board["players"][0].get("items", ()))
    ]
    ways = [(way.get("parts", ())[:1], len(way.get("parts", ()))) for way in play.get("turn", {}).get("ways", ())]
    held = [len(scene.get("breakdowns", ())) for scene in play.get("scenes", ()) if scene.get("held")]
    return repr([sizes, sorted(set(map(repr, ways))), held, play["over"]])


def frames_of_a_game(served, game, players, **options):
    """Play the first seat at random to the end. Gives the last frame of each shape that it was sent."""
    table, rng = served.table(game, seats(players), seed=2, **{**SHORT.get(game, {}), **options}), Random(1)
    client = Client(table.seats[0])

    def held():
        return [scene for scene in client.play.get("scenes", ()) if scene.get("held") and not scene.get("waiting")]

    client.sync()
    while not client.play["over"]:
        client.until(lambda _: client.play["over"] or held() or client.play.get("turn"))
        if held():
            client.ask("go_on", scene=held()[0]["id"])
        elif not client.play["over"]:
            client.tap(rng)
    client.close()
    frames = [message for message in map(json.loads, client.heard) if message["type"] == "frame"]
    return list({_shape(frame["play"]): frame for frame in frames}.values())


def draw(page, frames, viewport):
    """Draw frames on a page that is in a lobby. Gives the `faults`, and how many `drawings` were `scrolled`."""
    page.wait_for_selector(".lobby, .table")
    page.set_viewport_size(viewport)
    return page.evaluate(_DRAW, json.dumps(frames))
