"""What a curious player could learn from the traffic. What a seat may know is worked out from each game's rules."""

import json
import re
from random import Random

import pytest

from tests.support.web_rig import eventually

SEED = 8_642_097_531
CARD = re.compile(r"\b(?:10|[2-9AJQK])[SHDC]\b")
FOUR = "Mia=human,Ben=human,Ada=human,Leo=human"


def everybody(table, join):
    """The seats, then the host and a shared screen."""
    return [join(link) for link in (*table.seats, table.host, table.code)]


def playing(table, clients, choose):
    """Gives way after each move, once everybody has been sent it and has asked for all that they can."""
    match = table.game_session.runner.match
    while True:
        moment = table.game_session.moment
        for client in clients:
            client.until(lambda frame, moment=moment: frame["play"]["moment"] == moment)
        if len(match.moves) % 9 == 0 or match.state.over:
            assert {client.ask("log")["type"] for client in clients} == {"log"}
        yield match
        if match.state.over:
            return
        made, mover = len(match.moves), clients[match.state.actors[0]]
        mover.ask("why", parts=[], text="", card=True)
        while len(match.moves) == made:
            choose(mover)


def cards_sent(client):
    # Two of the table's own random words could spell a card.
    return set(CARD.findall(re.sub(r'"(invite|position|moment|id)":"[^"]*"', "", " ".join(client.heard))))


def hands(match, pile="hand"):
    return [set(match.state.view(seat)["players"][seat][pile]) for seat in range(len(match.seats))]


def no_keys_or_seed(table, clients):
    keys = [table.seating.host, *(chair.key for chair in table.seating.chairs), *(each.own for each in clients)]
    for client in clients:
        heard = " ".join(client.heard)
        assert not [key for key in (*keys, str(table.game_session.runner.match.seed)) if key in heard]
        assert (table.seating.code in heard) == client.frame["host"]
        # A face-down card has nothing by which to follow it.
        assert set(re.findall(r'\{"kind":"back"[^}]*\}', heard)) <= {'{"kind":"back"}'}
    assert not [key for key in (*keys, table.seating.code) if key in table.save.read_text(encoding="utf-8")]


def leaks_of_hearts(table, clients):
    rng, held = Random(1), [set() for _ in clients]
    for match in playing(table, clients, lambda mover: mover.tap(rng)):
        played = {text.split()[1] for _, text in match.moves if text.startswith("play ")}
        played |= {"2C"} if len(match.moves) >= 4 else set()  # It is led as soon as all have passed.
        for known, hand in zip(held, hands(match), strict=False):
            known |= hand
        for client, known in zip(clients, held, strict=True):
            yield from cards_sent(client) - known - played


@pytest.mark.slow
def test_a_whole_game_of_hearts(served, join):
    table = served.table("hearts", FOUR, seed=SEED, target=1)
    clients = everybody(table, join)
    assert not list(leaks_of_hearts(table, clients))
    assert table.is_over and len(cards_sent(clients[-1])) == 52
    no_keys_or_seed(table, clients)


def test_a_leak_would_be_caught(served, join):
    table = served.table("hearts", FOUR, seed=SEED, target=1, open_hands=True)
    assert next(leaks_of_hearts(table, everybody(table, join)))


@pytest.mark.slow
def test_a_whole_game_of_holdem(served, join):
    table = served.table("texas-holdem", "Mia=human,Ben=human,Ada=human", seed=SEED, deals=3)
    clients, folds = everybody(table, join), {1: 0, 2: 1}
    known, unshown = [set() for _ in clients], 0

    def choose(mover):
        moves = {way.get("move") for way in mover.play["turn"]["ways"]}
        is_folding = folds.get(table.game_session.runner.match.state.view(0)["deal_number"]) == mover.play["seat"]
        mover.do(
            "move", text="fold" if is_folding and "fold" in moves else next(x for x in ("check", "call") if x in moves)
        )

    before = None
    for match in playing(table, clients, choose):
        view = match.state.view(0)
        if before and (view["deal_number"] != before[0]["deal_number"] or view["over"]):
            shown = [hand for seat, hand in enumerate(before[1]) if seat not in before[0]["sitting_out"]]
            unshown += len(before[1]) - len(shown)
            known = [each.union(*shown) for each in known]
        before = view, hands(match)
        for seat, client in enumerate(clients):
            known[seat] |= {*view["table"]["board"], *(before[1][seat] if seat < 3 else ())}
            assert cards_sent(client) <= known[seat]
            # What was shown in one deal is a secret again in the next.
            for other, player in enumerate(client.play["board"]["players"]):
                assert other == seat or view["over"] or not CARD.search(json.dumps(player))
    assert unshown
    no_keys_or_seed(table, clients)


def traffic_of_liars_dice(served, join, rolls):
    """What all but Ben are sent, as it stands before each challenge. Mia and Ben take turns to lose a die."""
    table = served.table("liars-dice", "Mia=human,Ben=human", seed=SEED, rolls=rolls, dice_each=2)
    clients, found = everybody(table, join), []

    def choose(mover):
        if not table.game_session.runner.match.state.view(0)["table"]["bid_count"]:
            return mover.do("move", text="bid 1 6")
        chance = r'"(invite|position|moment|id)":"[^"]*"|"code":\[[^]]*\]'
        found.append(
            [re.sub(chance, "", " ".join(each.heard[each.settled :])) for each in clients if each is not clients[1]]
        )
        return mover.do("move", text="challenge")

    for client in clients:
        client.sync()
        client.settled = max(at for at, text in enumerate(client.heard) if text.startswith('{"type":"frame"'))
    list(playing(table, clients, choose))
    no_keys_or_seed(table, clients)
    return found


def test_a_whole_game_of_liars_dice_is_sent_the_same_whatever_a_rival_has_rolled(served, join):
    usual = traffic_of_liars_dice(served, join, [1, 2, 3, 3, 1, 3, 3, 3])
    assert len(usual) == 2
    for round_number, rolls in enumerate([[1, 2, 4, 5, 1, 3, 3, 3], [1, 2, 3, 3, 1, 4, 5, 3]]):
        other = traffic_of_liars_dice(served, join, rolls)
        assert other[: round_number + 1] == usual[: round_number + 1]
    assert traffic_of_liars_dice(served, join, [1, 5, 3, 3, 1, 3, 3, 3])[0][0] != usual[0][0]


def test_a_sealed_choice_shows_who_is_ready_and_not_what_they_chose(served, join):
    table = served.table("garden", "Mia=human,Ben=human")
    mia, ben = map(join, table.seats)
    mia.do("move", text="wish 17")
    assert (mia.play["sealed"], ben.sync()["ready"], ben.play["sealed"]) == ("wish 17", [0], None)
    assert "wish 17" not in " ".join(ben.heard) + str(ben.ask("log"))


def test_a_device_with_two_seats_shows_neither_hand_until_it_is_asked(served, join):
    table = served.table("crazy-eights", "Mia=human,Ben=human", reserved=False)
    tablet = join(table.code)
    for chair in tablet.frame["chairs"]:
        tablet.do("sit", chair=chair["id"], name="")
    rng, match = Random(1), table.game_session.runner.match
    tablet.do("look", seat=0)
    while list(match.state.actors) == [0]:
        tablet.tap(rng)
    tablet.do("cover")
    assert (tablet.play["seat"], tablet.play["due"]) == (None, [1])
    assert not set(CARD.findall(json.dumps(tablet.frame["play"]))) & set.union(*hands(match))
    tablet.do("look", seat=1)
    assert {piece["card"] for piece in tablet.play["board"]["held"][0]["pieces"]} == hands(match)[1]
    tablet.do("share", on=True)
    assert not set(CARD.findall(json.dumps(tablet.frame["play"]))) & set.union(*hands(match))


@pytest.mark.parametrize("request_name", ["move", "step", "why", "hint", "look", "buzz"])
def test_no_device_can_act_or_ask_for_another_seat(served, join, request_name):
    table = served.table("crazy-eights", "Mia=human,Ben=human")
    for client in map(join, (table.seats[1], table.host, table.code)):
        answer = client.ask(request_name, seat=0, text="draw", parts=[], finish=True, card=True)
        assert answer == {"type": "refused", "text": "That is not your seat."}


def test_a_rematch_is_dealt_from_a_seed_too_long_to_search_for(served, join):
    table = served.table("pig", "Mia=human,sensible", rolls=[6], target=1)
    mia = join(table.seats[0])
    mia.do("move", text="roll")
    mia.do("move", text="hold")
    first = table.save
    mia.do("rematch")
    assert eventually(lambda: table.save != first) and table.game_session.runner.match.seed > 2**32
