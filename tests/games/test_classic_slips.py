"""The mistakes that card programs are known for, and pairs of house rules that must do what both say."""

import random
from collections import Counter
from importlib.resources import files

import pytest

import tablerules
from tests.support.paths import ENGINE


def played(name, moves, players=2, options=None, **script):
    state = tablerules.load(name, options=options).start(players, seed=1, **script)
    for move in moves:
        seat, _, text = move.rpartition(": ")
        state.play(text, int(seat) if seat else None)
    return state


def texts(state, seat=None):
    return [str(move) for move in state.moves(seat)]


def hand(state, seat):
    return state.view(seat)["players"][seat]["hand"]


def dealt(*hands, then=()):
    """The stack that deals these hands, one card at a time, and then these cards."""
    return [card for row in zip(*(each.split() for each in hands), strict=True) for card in row] + list(then)


def test_1_2_3_3_4_is_a_small_straight():
    assert played("yahtzee", ["roll", "score small-straight"], 1, rolls=[1, 2, 3, 3, 4]).scores == [30]
    assert played("yahtzee", ["roll", "score large-straight"], 1, rolls=[1, 2, 3, 3, 4]).scores == [0]


def test_a_rebuilt_stock_has_every_card_once():
    game, rng, rebuilt = tablerules.load("crazy-eights+draw-twos+draw-until-playable"), random.Random(1), 0
    for seed in range(8):
        state = game.start(7, seed=seed)
        while not state.over:
            state.play(state.random_move(rng))
            table = state.view(0)["table"]
            seen = Counter(table["discards"] + [card for seat in range(7) for card in hand(state, seat)])
            assert set(seen.values()) == {1}
            assert len(seen) + len(table["stock"]) == 52
        rebuilt += sum(event.kind == "shuffle" for event in state.log()) - 1
    assert rebuilt


def test_an_empty_stock_with_no_play_ends_cleanly(build):
    tiny = """
        variant: tiny
        of: crazy-eights
        decks:
          standard:
            copies: {A: 0, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0, 7: 0, 8: 0, 9: 0,
                     9H: 1, 10H: 0, JH: 0, QH: 0, KH: 0, 2C: 1, 3C: 1}
    """
    state = build("crazy-eights", tiny).start(2, stacks=[dealt("10 10 10 J J J 2C", "Q Q Q K K K 3C", then=["9H"])])
    assert texts(state) == ["pass"]
    state.play("pass")
    state.play("pass")
    assert (state.over, state.winners) == (True, [0, 1])


def test_nobody_is_skipped_when_a_player_drops_out():
    state = played("liars-dice", ["bid 1 2", "bid 4 6", "challenge"], 4, {"dice_each": 1}, rolls=[2, 3, 4, 5])
    order = []
    for face in range(1, 7):
        order += state.actors
        state.play(f"bid 1 {face}")
    assert order == [2, 3, 0, 2, 3, 0]


def test_nobody_is_skipped_when_the_direction_turns():
    stack = dealt("2H 3H 4H 2C 3C", "AH 5H 6H 4C 5C", "7H 9H 10H 6C 7C", "JH QH KH 9C 10C", then=["8H"])
    state, order = played("crazy-eights+skip-and-reverse", [], 4, stacks=[stack]), []
    for card in ["2H", "AH", "3H", "QH", "5H", "4H"]:
        order += state.actors
        state.play(f"play {card}")
    assert order == [0, 1, 0, 3, 1, 0]


def test_a_sealed_pass_shows_nothing_until_all_have_passed():
    state = played("hearts", [], 4)
    before = [state.view(seat) for seat in range(4)]
    passed = hand(state, 0)[:3]
    state.play("pass " + " ".join(passed), 0)
    for seat in (1, 2, 3):
        assert state.view(seat) == {**before[seat], "actors": [1, 2, 3]}
        assert not any(card in event.text.split() for card in passed for event in state.log(seat))
    for seat in (1, 2, 3):
        state.play(next(state.moves(seat)), seat)
    assert set(passed) <= set(hand(state, 1))
    assert set(passed) <= set(state.view(0)["players"][1]["hand"])
    assert set(state.view(2)["players"][1]["hand"]) <= {None, "2C"}


def test_a_suit_named_in_one_game_is_gone_in_the_next():
    first = dealt("8H 8D 8C 8S 2S 3S 4S", "2H 3H 4H 5H 6H 7H 9H", then=["KC", "10H", "JH", "QH", "KH", "AH", "2D"])
    second = dealt("2S 3S 4S 5S 6S 7S 2D", "2H 3H 4H 5H 6H 7H 9H", then=["KD"])
    moves = [move for eight in "HDCS" for move in (f"play 8{eight}", "name spades", "draw")]
    state = played("crazy-eights+to-100", moves, options={"target": 1000, "same_starter": True}, stacks=[first, second])
    assert state.view(0)["table"]["suit"] == "spades"
    rng = random.Random(1)
    while state.scores == [0, 0]:
        state.play(state.random_move(rng))
    assert state.view(0)["table"]["suit"] == "diamonds"
    assert texts(state) == ["play 2D"]


def test_two_triggers_that_set_each_other_off_come_to_rest(build):
    echo = """
        variant: echo
        of: pig
        table: {ping: 0, pong: 0}
        triggers:
          first: {after: hold, do: [set: ping += 1]}
          there: {after: {change: ping}, do: [set: pong += 1]}
          back: {after: {change: pong}, do: [set: ping += 1]}
    """
    state = build("pig", echo).start(2)
    state.play("hold")
    assert [state.view(0)["table"][name] for name in ("ping", "pong")] == [2, 1]


def test_best_of_offers_the_swap_afresh_in_each_game():
    state, games = played("thousands+swap+best-of", [], 1, {"wins": 3}), 0
    while not state.over:
        swaps = [move for move in state.moves() if move.name == "swap"]
        games += bool(swaps)
        state.play(swaps[0] if swaps else list(state.moves())[-1])
    assert (games, state.scores) == (3, [3])


@pytest.mark.parametrize("name", ["roll-again+doubles-reroll", "doubles-reroll+roll-again"])
def test_a_double_that_discards_obliges_you_to_roll(name):
    state = played(f"crazy-polish-poker+{name}", ["roll"], stacks=[["4"]], rolls=[6, 6, 1, 1, 2, 2])
    assert (state.actors, texts(state)) == ((0,), ["roll"])


def test_two_dice_and_bump_both_hold():
    state = played("pig+bump+two-dice", ["roll", "hold", "roll", "hold"], rolls=[3, 4, 2, 5, 6, 6, 1, 1])
    assert state.scores == [0, 7]
    for move in ["roll", "hold", "roll"]:
        state.play(move)
    assert state.scores == [12, 0]


def test_a_mulligan_saves_the_bank_from_a_double_1():
    state = played("pig+two-dice+mulligan", ["roll", "mulligan", "hold"], rolls=[1, 1, 2, 3])
    assert state.scores == [5, 0]


def test_high_aces_and_wild_jokers_and_tripling_kings_stack():
    name = "wichita+aces-high-or-low+jokers-wild+kings-triple"
    state = played(name, ["roll", "draw 6"], stacks=[["A", "JK", "K", "Q", "2", "2"]], rolls=[6, 6, 1, 1, 6, 3])
    state.play("pile (A-JK)*K")
    assert sorted(card[0] for card in hand(state, 0)) == ["2", "2", "Q"]


def test_a_draw_two_is_paid_and_the_turn_goes_on():
    stack = dealt("2H 3S 4S 5S 6S 7S 9S", "3C 4C 5C 6C 7C 9C 10C", then=["KH", "JC", "QC", "4H"])
    state = played("crazy-eights+draw-twos+draw-until-playable", ["play 2H", "draw"], stacks=[stack])
    assert (state.actors, len(hand(state, 1)), texts(state)) == ((1,), 9, ["draw"])
    state.play("draw")
    assert (len(hand(state, 1)), texts(state)) == (10, ["play 4H"])


def test_the_jack_of_diamonds_counts_for_a_partnership():
    game, rng = tablerules.load("hearts+partnerships+jack-of-diamonds", options={"target": 1}), random.Random(3)
    state = game.start(4, seed=3)
    state.play_out(rng)
    assert state.scores[:2] == state.scores[2:]
    assert sum(state.scores[:2]) in (26 - 10, 2 * 26 - 10)
    assert state.winners == [seat for seat in range(4) if state.scores[seat] == min(state.scores)]


def test_pairs_are_laid_and_hands_refilled():
    game, rng = tablerules.load("go-fish+pairs+refill"), random.Random(1)
    for seed in range(5):
        state = game.start(4, seed=seed)
        while not state.over:
            for seat in range(4):
                ranks = [card[:-1] for card in hand(state, seat)]
                assert len(set(ranks)) == len(ranks)
                assert len(ranks) >= 3 or not state.view(0)["table"]["stock"]
            state.play(state.random_move(rng))
        assert sum(state.scores) == 26


def test_what_is_seen_in_go_fish_stays_known():
    stack = dealt("KS 2C 3C 4C 5C 6C 7C", "KD 2D 3D 4D 5D 6D 7D", "9H 2H 3H 4H 5H 6H 7H")
    state = played("go-fish", ["ask 2 K"], 3, stacks=[stack])
    assert state.view(2)["players"][0]["hand"] == ["KD"] + [None] * 7
    assert all("KD" in hand(state.sample(2, random.Random(seed)), 0) for seed in range(10))


def test_wild_ones_count_for_an_exact_call():
    state = played(
        "liars-dice+wild-ones+exact-call", ["bid 2 5", "exact"], options={"dice_each": 2}, rolls=[1, 5, 2, 3]
    )
    assert state.scores == [1, 2]


def test_a_wild_six_is_no_joker():
    moves = ["roll", "score yahtzee", "roll", "score large-straight"]
    assert played("yahtzee+sixes-wild+free-joker", moves, 1, rolls=[3, 3, 3, 3, 6] * 2).scores == [50]


def test_cards_as_dice_are_named_and_drawn_through():
    state = played("yahtzee+card-dice", ["roll"], 1, rolls=[1, 1, 2, 3, 6])
    assert next(e for e in state.log() if e.kind == "roll").data["cards"] == ["M1", "M7", "M14", "M21", "M30"]
    state = played("pig+card-dice", ["roll"] * 21, options={"reshuffle": False, "blank": True, "target": 1000})
    faces = [event.data["faces"][0] for event in state.log() if event.kind == "roll"]
    assert [sorted(faces[start : start + 7]) for start in (0, 7, 14)] == [list(range(7))] * 3
    with pytest.raises(tablerules.RulesetError, match="roll 4 can't come up"):
        played("pig+card-dice", ["roll"] * 2, options={"reshuffle": False}, rolls=[4, 4])


def test_cards_as_dice_take_nothing_from_the_stacks():
    state = played("wichita+card-dice", ["roll", "draw 2"], rolls=[6, 6, 1, 1, 2, 2], stacks=[["QH", "JS"]])
    assert hand(state, 0) == ["QH", "JS"]


def test_cards_as_dice_are_refused_where_they_dont_fit(build):
    with pytest.raises(tablerules.RulesetError, match="`hearts` has none"):
        tablerules.load("hearts+card-dice")
    with pytest.raises(tablerules.RulesetError, match="can't stand in for the dice `d8`"):
        build("pig", "card-dice", "variant: big\nof: pig\ntable: {die: {dice: d8}}\n")


@pytest.mark.parametrize(
    "name", ["pig", "yahtzee", "shut-the-box", "farkle", "liars-dice", "crazy-polish-poker", "wichita"]
)
def test_no_game_fails_on_the_blank(name):
    game, rng = tablerules.load(name, ["card-dice"], {"blank": True, "reshuffle": False}), random.Random(1)
    for seed in range(3):
        state = game.start(2, seed=seed, log=False)
        bots = [tablerules.bot(game, "random"), tablerules.bot(game)]
        while not state.over:
            state.play(bots[state.actors[0]].choose(state.window(state.actors[0]), rng))
        assert state.winners


def test_the_engine_names_no_game():
    games = [
        folder.name
        for folder in files("tablerules.rulesets").iterdir()
        if folder.joinpath(f"{folder.name}.yaml").is_file()
    ]
    assert len(games) >= 14
    for path in ENGINE.rglob("*.py"):
        words = set(path.read_text(encoding="utf-8").lower().replace('"', " ").replace("`", " ").split())
        assert not words & (set(games) - {"thousands", "hearts", "spades"}), path


@pytest.mark.slow
def test_a_guess_at_go_fish_hands_that_holds_a_book_plays_to_the_end():
    game, rng = tablerules.load("go-fish+pairs"), random.Random(1)
    for seed in range(10):
        state = game.start(3, seed=seed, log=False)
        while not state.over:
            guess = state.sample(0, rng)
            guess.play_out(rng, 5000)
            assert sum(guess.scores) == 26
            state.play(state.random_move(rng))
