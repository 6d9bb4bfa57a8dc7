"""Checking, at every drawing of a page, that its player's own hand and score can be seen."""

from tests.support.tapped_games import SHORT
from tests.support.web_rig import PATIENCE, phone

SMALL_PHONES = [{"width": 360, "height": 660}, {"width": 375, "height": 667}]
NAMES = ["Mia", "Ben", "Grandma", "Leo", "Ada", "Christopher", "Zoe", "Sam", "Ivy", "Max", "Uma", "Kit"]

_WATCH = """async () => {
    const {store} = await import("/js/store.js");
    const isInView = (element) => {
        const box = element.getBoundingClientRect();
        const bounds = [new DOMRect(0, 0, innerWidth, innerHeight)];
        for (let around = element.parentElement; around; around = around.parentElement) {
            if (getComputedStyle(around).overflowY !== "visible") bounds.push(around.getBoundingClientRect());
        }
        const spill = (to) => Math.max(to.top - box.top, box.bottom - to.bottom, to.left - box.left, box.right - to.right);
        return box.height > 8 && bounds.every((to) => spill(to) < 2);
    };
    window.seen = {drawings: 0, scrolled: 0, faults: []};
    window.look = () => {
        const board = store.frame?.play?.board;
        if (!board) return;
        const faults = new Set(seen.faults);
        const all = (selector) => [...document.querySelectorAll(selector)];
        const held = (board.held ?? []).flatMap((item) => item.pieces).filter((piece) => piece.kind !== "gap");
        if (!all("main.scene").length && all(".hand .piece").length !== held.length) faults.add("no hand");
        if (all(".player.mine .score").length !== 1) faults.add("no score");
        for (const [what, selector] of Object.entries({
            score: ".player.mine .score", hand: ".hand .piece > *", "own cards": ".player.mine .piece > *",
        })) if (!all(selector).every(isInView)) faults.add(`${what} out of view`);
        seen.drawings += 1;
        seen.scrolled += all(".cloth").some((each) => each.scrollHeight > each.clientHeight + 1);
        seen.faults = [...faults];
    };
    new MutationObserver(look).observe(document.getElementById("app"), {subtree: true, childList: true, attributes: true});
    look();
}"""

_PLAY = """async ([most, patience]) => {
    let [seed, taps, last] = [1, 0, performance.now()];
    while (!document.querySelector("[data-over]") && taps < most && !seen.faults.length) {
        const choices = document.querySelectorAll("[data-choice]");
        if (choices.length) {
            seed = (seed * 48271) % 2147483647;
            choices[seed % choices.length].click();
            [taps, last] = [taps + 1, performance.now()];
        } else if (performance.now() - last > patience * 1000) throw new Error("there is nothing to tap");
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return Boolean(document.querySelector("[data-over]"));
}"""


def seats(count):
    return ",".join([f"{NAMES[0]}=human", *(f"{name}=sensible" for name in NAMES[1:count])])


def watch(page):
    """From here on, the page's `seen` counts its `drawings`, those whose felt is `scrolled`, and its `faults`."""
    page.wait_for_selector(".felt")
    page.evaluate(_WATCH)
    return page


def play_watched(served, browser, game, players, viewports=SMALL_PHONES, most=3000, **options):
    """Tap at random, with one seat open on a phone of each size. Gives whether the game ended, and what each saw."""
    link = served.table(game, seats(players), seed=2, **{**SHORT.get(game, {}), **options}).seats[0]
    pages = [watch(phone(browser, link, viewport)) for viewport in viewports]
    try:
        is_over = pages[0].evaluate(_PLAY, [most, PATIENCE])
        for page in pages if is_over else ():
            page.wait_for_selector("[data-over]")
        assert not [error for page in pages for error in page.errors]
        return is_over, [page.evaluate("seen") for page in pages]
    finally:
        for page in pages:
            page.context.close()
