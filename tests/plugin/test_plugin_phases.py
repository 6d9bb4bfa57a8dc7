"""Plugins' phases, steps and functions in real games."""

import pickle
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import tablerules
from tablerules import IllegalMove, RulesetError
from tablerules._runtime.state.state import position_of
from tablerules.plugin import Answer, Ask, Function, Number, OneOf, Phase, PlayFault, Table
from tests.support.plugin_kit import Plugin, game_of, line_of, phase, ruleset, said, step, texts, write

both_builds = pytest.mark.parametrize("log", [True, False], ids=["traced", "plain"])


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Auction(Phase):
    """The highest sealed bid pays."""

    schema = {"type": "object", "required": ["purse", "winner"]}

    def start(self, table: Table) -> Ask:
        offers = {seat: {"bid": Number(0, table.get(table.args["purse"], seat))} for seat in table.seats}
        return Ask(offers, sealed=True, then="settle")

    def settle(self, table: Table) -> None:
        seat = max(table.answers, key=lambda seat: table.answers[seat].value)
        table.set(table.args["purse"], table.get(table.args["purse"], seat) - table.answers[seat].value, seat)
        table.set(table.args["winner"], seat)


AUCTION = "- use: acme.it\n  with: {purse: coins, winner: buyer}"


class Everything(Phase):
    """Asks in all three ways, rolls, shuffles and moves cards, and remembers things open and hidden."""

    things = {
        "table": {"rounds": 0, "middle": {"pile": "empty"}, "cup": {"dice": "2d6", "seen_by": "nobody"}},
        "player": {
            "wish": {"start": 1, "seen_by": "owner", "one_of": "1 to 3"},
            "kept": {"start": None, "holds": "card", "seen_by": "owner"},
        },
    }

    def start(self, table):
        table.roll("cup")
        return Ask({seat: {"wish": Number(1, 3)} for seat in table.seats}, "wished", sealed=True)

    def wished(self, table):
        for seat, answer in table.answers.items():
            table.set("wish", answer.value, seat)
        return Ask({}, "offer")

    def offer(self, table):
        return Ask({seat: {"give": OneOf(table.get("hand", seat))} for seat in table.seats}, "given", sealed=True)

    def given(self, table):
        table.move([answer.value for answer in table.answers.values()], "middle")
        table.shuffle("middle")
        return Ask({seat: {"grab": OneOf(table.get("middle")), "pass": None} for seat in table.seats}, "grabbed")

    def grabbed(self, table):
        ((seat, answer),) = table.answers.items()
        if answer.move == "grab":
            table.move([answer.value], "hand", seat)
            table.set("kept", answer.value, seat)
        return Ask({seat: {"call": OneOf(["odd", "even"])}}, "called")

    def called(self, table):
        ((seat, answer),) = table.answers.items()
        table.reveal("cup")
        if (sum(table.get("cup")) % 2 == 1) == (answer.value == "odd"):
            table.set("coins", table.get("coins", seat) + table.get("wish", seat), seat)
        table.set("rounds", table.get("rounds") + 1)
        return self.start(table) if table.get("rounds") < 2 else None


def views(state):
    return [state.view(seat) for seat in range(state.players)]


def positions(state, rng):
    while not state.over:
        yield state
        state.play(state.random_move(rng, rng.choice(state.actors)))


@both_builds
def test_a_sealed_auction(log):
    state = game_of(Auction(), AUCTION).start(3, log=log)
    assert state.actors == (0, 1, 2)
    assert texts(state, 1) == [f"bid {n}" for n in range(6)]
    for wrong in ("bid 6", "bid -1", "bid", "bid lots", "bid 1 2"):
        with pytest.raises(IllegalMove, match="whole number from 0 to 5"):
            state.play(wrong, 0)
    for seat, bid in [(2, 1), (0, 2), (1, 4)]:
        state.play(f"Bid {bid}", seat)
    assert (state.scores, state.view(0)["table"]["buyer"], texts(state)) == ([5, 1, 5], 1, ["finish"])


def test_a_sealed_answer_is_in_no_other_seats_view_log_or_sample():
    game, seen = game_of(Auction(), AUCTION), []
    for bid in range(6):
        state, events = game.start(3, seed=1), []
        state.observe(events.append, 1)
        state.play(f"bid {bid}", 0)
        assert state.view(0)["sealed"] == state.sample(0, Random(0)).view(0)["sealed"] == f"bid {bid}"
        guesses = [state.sample(1, Random(seed)).view(0)["sealed"] for seed in range(40)]
        seen.append((state.view(1), state.log(1), state.log(), events, texts(state, 1), guesses))
    assert all(each == seen[0] for each in seen)
    assert len(set(seen[0][-1])) == 6


def test_a_race_takes_the_first_answer_and_leaves_out_those_with_no_move():
    heard = []
    offers = {0: {"snap": Number(1, 0)}, 1: {"snap": None}, 2: {"snap": None, "all in": OneOf([3, "big"])}}
    state = game_of(phase(start=lambda t: Ask(offers, "end"), end=lambda t: heard.append(t.answers))).start(3)
    assert (state.actors, texts(state, 2)) == ((1, 2), ["snap", "all in 3", "all in big"])
    state.play("all in big", 2)
    assert heard == [{2: Answer("all in", "big")}]
    assert said(state)[-1] == "Player 3: all in big"


def test_a_huge_range_is_never_listed():
    offers = {0: {"bid": Number(-(10**30), 10**30)}}
    state = game_of(phase(start=lambda t: Ask(offers, "end"), end=lambda t: t.set("side_pot", t.answers[0].value)))
    state = state.start()
    assert str(state.random_move(Random(0))).startswith("bid ")
    state.play(f"bid -{10**29}")
    assert state.view(0)["table"]["side-pot"] == -(10**29)


def test_random_moves_are_uniform_over_all_that_is_offered():
    offers = {0: {"bid": Number(1, 3), "pass": None, "say": OneOf(["a", "b"])}}
    state, rng = game_of(phase(start=lambda t: Ask(offers, "start"))).start(), Random(0)
    counts = Counter(str(state.random_move(rng)) for _ in range(3000))
    assert set(counts) == set(texts(state)) and all(420 < n < 580 for n in counts.values())


@pytest.mark.parametrize("seed", range(4))
def test_builds_copies_and_pickled_games_go_on_identically(seed):
    game = game_of(Everything())
    traced, stops = game.start(3, seed), []
    for state in positions(traced, Random(seed)):
        stops.append((state.copy(), views(state)))
    assert len(stops) == 17
    for other in (game.start(3, seed, log=False), pickle.loads(pickle.dumps(game)).start(3, seed)):
        for (seat, text), (_, seen) in zip(traced.history, stops, strict=True):
            assert views(other) == seen
            other.play(text, seat)
        assert views(other) == views(traced)
    for made, (copy, seen) in enumerate(stops):
        assert views(copy) == seen
        for seat, text in traced.history[made:]:
            copy.play(text, seat)
        assert (views(copy), copy.log(1)) == (views(traced), traced.log(1))


@both_builds
def test_a_sample_at_any_ask_looks_the_same_and_plays_to_the_end(log):
    game, rng = game_of(Everything()), Random(0)
    for seed in range(4):
        for state in positions(game.start(3, seed, log=log), rng):
            for seat in range(3):
                for sample in (state.sample(seat, rng), state.window(seat).sample(rng)):
                    assert (sample.view(seat), texts(sample, seat)) == (state.view(seat), texts(state, seat))
                    for other in sample.actors:
                        gives = {text[5:] for text in texts(sample, other) if text.startswith("give")}
                        assert not gives or gives == set(sample.view(other)["players"][other]["hand"])
                    sample.play_out(rng)
                    assert sample.over


def test_declared_things_are_hidden_as_declared_and_guessed_in_samples():
    state = game_of(Everything()).start(2, rolls=[6, 6])
    state.play("wish 3", 0), state.play("wish 2", 1)
    view = state.view(1)
    assert [each["acme.it.wish"] for each in view["players"]] == [None, 2]
    assert view["table"]["acme.it.cup"] == [None, None]
    guesses = {state.sample(1, Random(n)).view(0)["players"][0]["acme.it.wish"] for n in range(30)}
    assert guesses == {1, 2, 3}


def test_what_others_are_offered_gives_no_secret_away_in_a_sample():
    def offer(table):
        def moves(seat):
            reds = [card for card in table.get("hand", seat) if card["colour"] == "red"]
            return {"red": OneOf(reds), "bid": Number(0, table.get("secret", seat))}

        return Ask({seat: moves(seat) for seat in table.seats}, "end", sealed=True)

    def start(table):
        table.set("secret", table.get("hand", 1)[0]["value"], 1)
        return Ask({}, "offer")

    game, seen = game_of(phase(start=start, offer=offer, end=lambda table: None)), []
    for theirs in (["2H", "3H", "4H"], ["9S", "8S", "7D"]):
        state = game.start(
            2, 1, stacks=[[card for pair in zip(["AS", "KS", "QS"], theirs, strict=True) for card in pair]]
        )
        seen.append([texts(state.sample(0, Random(n)), 1) for n in range(20)])
    assert seen[0] == seen[1]


def test_cards_that_a_seat_cannot_see_are_offered_by_position_whatever_their_order():
    def start(table):
        return Ask({0: {"take": OneOf(sorted(table.get("hand", 1), key=lambda card: card["value"]))}}, "start")

    game = game_of(phase(start=start))
    assert all(texts(game.start(2, seed)) == ["take 1", "take 2", "take 3"] for seed in range(8))


@both_builds
def test_a_step_reads_and_writes_every_kind_of_thing(log):
    read = {}

    def run(table):
        names = ("stake", "doubled", "handicap", "worth", "current", "next_player", "out", "sheet", "side-pot")
        read.update({name: table.get(name, 1) for name in names}, me=table.me, players=table.players)
        read["rolls"] = [table.roll("dice"), table.roll("dice", keep=[6, 6])]
        read["top"] = table.get("stock")[-1]
        table.move([read["top"]], "shown")
        table.reveal("hand", to=[0], seat=1)
        table.set("sheet", {"high": 2, "low": Fraction(1, 2)}, 0)
        table.set("out", True, 2)
        table.set("next_player", 1)
        table.say("Psst.", to=[1], data={"n": (1,)})
        read["seats"] = table.seats

    stack = ["2S", "2H", "2D", "3S", "3H", "3D", "4S", "4H", "4D", "QC"]
    state = game_of(step(run), "- run: inner\n  as: top(players)", variants=[inner_phase()]).start(
        3, rolls=[6, 1, 6, 4], stacks=[stack], log=log
    )
    top = read.pop("top")
    assert (top.name, top["suit"], top["counts_as"]) == ("QC", "clubs", (12,))
    assert read == {
        **{"stake": 5, "doubled": 10, "handicap": 1, "worth": 8, "current": 0, "next_player": 0, "out": False},
        **{"sheet": {"low": 0, "high": 0}, "side-pot": 0, "me": 2, "players": 3, "seats": (0, 1)},
        "rolls": [(6, 1, 6), (6, 4, 6)],
    }
    view = state.view(0)
    assert (view["table"]["shown"], view["out"], view["next_player"]) == (["QC"], [2], 1)
    assert view["players"][0]["sheet"] == {"low": "1/2", "high": 2}
    assert (view["players"][1]["hand"], view["players"][2]["hand"]) == (["2H", "3H", "4H"], [None] * 3)
    if log:
        assert (state.log(1)[-1].data, "Psst." in said(state, 0)) == ({"n": [1]}, False)


def inner_phase():
    return write("inner.yaml", "format: 1\nvariant: inner\nof: trial\nphases:\n  inner: {use: acme.it}\n")


@both_builds
def test_change_triggers_fire_after_each_call_and_never_because_of_a_sample(log):
    def start(table):
        table.set("coins", 9, 1)
        return Ask({0: {"go": None}}, "end")

    triggers = """triggers:
  paid: {after: {change: me.coins}, do: [{set: side_pot += me.seat}]}
  drew: {after: {change: me.hand}, during: main, do: [{set: side_pot += 100}]}
"""
    state = game_of(phase(start=start, end=lambda table: table.set("coins", 0, 0)), more=triggers).start(log=log)
    assert state.view(0)["table"]["side-pot"] == 2
    for each in (state.sample(0, Random(0)), state):
        each.play("go")
        assert each.view(0)["table"]["side-pot"] == 3


def test_a_variant_of_any_game_hands_a_phase_its_private_names():
    text = """\
        format: 1
        variant: sale
        of: any
        player: {chips: 2}
        triggers:
          sell: {before: game, do: [{use: acme.it, with: {purse: chips, winner: next_player}}]}
        """
    game = tablerules.load("pig", [write("sale.yaml", text)], plugins=[Plugin(it=Auction())])
    state = game.start(2)
    assert (texts(state, 0), game.warnings) == (["bid 0", "bid 1", "bid 2"], ())
    state.play("bid 0", 0), state.play("bid 1", 1)
    assert state.actors == (1,)


@both_builds
@pytest.mark.parametrize(
    ("end", "words"),
    [
        (lambda t: 1 // 0, r"ZeroDivisionError: .* \(test_plugin_phases.py, line \d+\)"),
        (lambda t: exit_now(), "SystemExit"),
        (lambda t: refuse(), "failed: no can do\n"),
        (lambda t: 7, "`end` gave 7"),
        (lambda t: Ask({0: {"go": None}}, "nowhere"), "no such method"),
        (lambda t: Ask({9: {"go": None}}, "end"), "9 is not a seat"),
        (lambda t: Ask({0: {"go": OneOf([])}}, "end", sealed=True), "no legal move"),
        (lambda t: Ask({0: {"go": OneOf([1, "1"])}}, "end"), "would be typed as `go 1`"),
        (lambda t: Ask({}, "end"), "never to end"),
        (lambda t: t.get("coin", 0), r"did you mean `coins`\? \(test_plugin_phases.py"),
        (lambda t: t.set("coins", 0.5, 0), "float"),
        (lambda t: t.set("coins", "many", 0), "is not a number"),
        (lambda t: t.set("next_player", None), "can't be set to None"),
        (lambda t: t.set("sheet", {"low": 1}, 0), "just the keys low and high"),
        (lambda t: t.set("dice", (7,)), "no face 7"),
        (lambda t: t.move([None], "shown"), "None is not a card"),
        (lambda t: t.move(set(t.get("stock")), "shown"), "no fixed order"),
        (lambda t: t.shuffle("dice"), "no pile called `dice`"),
        (lambda t: t.say("Hi.", to=1), "a list of seats"),
        (lambda t: t.say("Hi.", data={"x": object()}), "JSON"),
    ],
)
def test_a_failure_names_the_plugin_and_the_line_and_changes_nothing(log, end, words):
    def spoil(table):
        table.roll("dice"), table.shuffle("stock"), table.set("coins", 0, 0), table.say("Spoilt.")
        return Ask({}, "end")

    it = phase(start=lambda t: Ask({0: {"go": None}}, "spoil"), spoil=spoil, end=end)
    state, events = game_of(it).start(2, 1, log=log), []
    state.observe(events.append)
    before = (views(state), state.log(), position_of(state).v[9:])
    with pytest.raises(RulesetError, match=words) as raised:
        state.play("go")
    assert str(raised.value).split("trial.yaml:")[1].startswith(f"{line_of('acme.it')}:")
    assert "`acme.it`, from the plugin acme, failed" in str(raised.value)
    assert (views(state), state.log(), position_of(state).v[9:], events) == (*before, [])


def exit_now():
    raise SystemExit


def refuse():
    raise PlayFault("no can do")


def test_a_table_that_was_kept_can_change_nothing():
    kept = []
    state = game_of(step(kept.append)).start()
    with pytest.raises(PlayFault, match="kept from an earlier call"):
        kept[0].set("coins", 99, 0)
    assert state.scores == [5, 5]


def test_an_error_from_whoever_supplies_the_rolls_is_not_put_down_to_the_plugin():
    def no_dice(faces):
        raise EOFError

    with pytest.raises(EOFError):
        game_of(step(lambda table: table.roll("dice"))).start(rolls=no_dice)


@both_builds
def test_functions_take_and_give_their_types(log):
    functions = {
        "best": Function(lambda cards: max(cards, key=lambda card: card["value"]), ("cards",), "card"),
        "last": Function(lambda seats, back: seats[-1 if back else 0], ("players", "flag"), "player"),
        "halves": Function(lambda n, word: [Fraction(n, 2)] * len(word), ("number", "text"), "numbers"),
    }
    steps = """- move: acme.best(first(players).hand)
  to: shown
- set: buyer = acme.last(players, true)
- set: side_pot = sum(acme.halves(stake, 'abc'))"""
    state = game_of(None, steps, **functions).start(2, stacks=[["2S", "2H", "KS", "3H", "4S"]], log=log)
    table = state.view(0)["table"]
    assert (table["shown"], table["buyer"], table["side-pot"]) == (["KS"], 1, "15/2")


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("acme.it(stock)", "number"),
        ("acme.it(1, 2)", "takes 1 argument"),
        ("acme.it(0)", "`acme.it`, from the plugin acme, failed: ZeroDivisionError"),
        ("acme.it(2)", "is a float"),
        ("acme.ti(2)", "acme"),
    ],
)
def test_a_faulty_call_is_named_at_its_line(formula, words):
    with pytest.raises(RulesetError, match=words) as raised:
        game_of(Function(lambda n: 1 / n, ("number",), "number"), f"- set: side_pot = {formula}").start()
    assert raised.value.faults[0].place.line == line_of(formula)


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("- use: acme.it\n  with: {purse: coins}", "winner"),
        ("- use: acme.ti", "did you mean `acme.it`"),
        ("- use: roll_off\n  with: {dice: dise}", "no dice called `dise`(.|\n)*did you mean `dice`"),
        ("- use: roll_off\n  with: {dice: stock}", "no dice called `stock`"),
    ],
)
def test_settings_are_checked_before_play(steps, words):
    with pytest.raises(RulesetError, match=words):
        game_of(Auction(), steps)


@pytest.mark.parametrize("things", [{"x": {"strat": 1}}, {"x": "nonsense + 1"}, {"x": {"pile": "tarot"}}, {"x": {1}}])
def test_a_fault_in_declared_things_names_the_plugin(things):
    with pytest.raises(RulesetError, match=r"the things of acme.it \(plugin acme\)"):
        game_of(phase({"table": things}, start=lambda table: None))


def test_a_phase_may_bring_its_own_cards_and_the_ruleset_cannot_reach_them():
    def start(table):
        table.shuffle("pack")
        table.move(table.get("pack")[-2:], "shown")

    it = phase({"table": {"pack": {"pile": "standard"}}}, start=start)
    view = game_of(it).start(stacks=[[], ["AS", "KD"]]).view(0)
    assert (view["table"]["shown"], len(view["table"]["acme.it.pack"])) == (["KD", "AS"], 50)
    with pytest.raises(RulesetError, match="pack"):
        game_of(it, "- use: acme.it\n- shuffle: pack")


class Highest:
    def __init__(self, setting):
        self.setting = setting

    def choose(self, window, rng):
        return self.setting or list(window.moves())[-1]


def test_bots_play_a_plugins_phase():
    plugin = Plugin(it=Auction(), bots={"acme.top": Highest, "acme.broken": lambda setting: None})
    game = tablerules.load(ruleset(AUCTION), plugins=[plugin])
    window = game.start().window(1)

    def choice(name):
        return str(tablerules.bot(game, name).choose(window, Random(0)))

    assert (choice("acme.top"), choice("acme.top:bid 2")) == ("bid 5", "bid 2")
    assert {choice("sensible"), choice("random"), choice("mcts:20")} <= set(map(str, window.moves()))
    for name, words in [("acme.top:bid 9", "chose an illegal move"), ("acme.broken", "failed: AttributeError")]:
        with pytest.raises(RulesetError, match=f"from the plugin acme, {words}"):
            choice(name)


@both_builds
def test_a_phase_runs_from_a_move_a_trigger_and_a_series(log):
    steps = """- ask: players
  sealed: true
  moves: {sell: {do: [{use: acme.it, with: {purse: coins, winner: buyer}}]}}"""
    more = """triggers:
  again: {after: main, do: [{use: acme.it, with: {purse: coins, winner: buyer}}]}
series: {times: 2, score: me.coins, winner: highest}
"""
    state, rng = game_of(Auction(), steps, more).start(2, log=log), Random(0)
    names = []
    for each in positions(state, rng):
        names.append(next(each.moves(each.actors[0])).name)
        sample = each.sample(1, rng)
        sample.play_out(rng)
        assert sample.over
    assert names == (["sell"] * 2 + ["bid"] * 6 + ["finish"]) * 2


def test_cards_given_in_secret_are_dealt_afresh_with_the_hand_that_they_came_from():
    game, rng = game_of(Everything()), Random(0)
    state = game.start(2, 1)
    state.play("wish 1", 0), state.play("wish 1", 1)
    state.play(next(state.moves(1)), 1)
    for _ in range(20):
        view = state.sample(0, rng).view(1)
        assert view["sealed"].removeprefix("give ") in view["players"][1]["hand"]
