"""A program that uses the whole public API, as it was when format 1 was released."""

import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import tablerules
from tablerules import lab, plugin, saves, testing

sys.path.insert(0, str(Path(__file__).parent / "plugin"))
import tablerules_auction  # noqa: E402

rng = random.Random(1)


def refused(kind, action):
    try:
        action()
    except kind as error:
        return error
    raise AssertionError(f"no {kind.__name__}")


# Games and states.
game = tablerules.load("thousands", variants=["bust"], options={"target": 900}, installed_plugins=False)
game = pickle.loads(pickle.dumps(game))
assert isinstance(game, tablerules.Game)
assert (game.id, game.title, game.name, game.variants) == ("thousands", "Thousands", "thousands+bust", ("bust",))
assert (game.players, game.options["target"], game.warnings) == (range(1, 11), 900, ())
assert "sensible" in game.strategies

state, heard = game.start(players=2, seed=7, rolls=[], stacks=[["M5", "M12"]], names=["Mia", "Tom"], log=True), []
assert isinstance(state, tablerules.State)
state.observe(heard.append, seat=0)
move = next(iter(state.moves(seat=0)))
assert isinstance(move, tablerules.Move)
assert (str(move), move.name) == ("place hundreds", "place")
state.play(move, seat=0)
assert (state.players, state.actors, state.over, state.scores, state.winners) == (2, (1,), False, [500, 0], [])
assert state.history == [(0, "place hundreds")]
assert heard == state.log(seat=0)[-len(heard) :]
assert isinstance(heard[0], plugin.Event)
assert (heard[0].kind, heard[0].seat, heard[0].data["name"], "Mia" in heard[0].text) == ("move", 0, "place", True)
assert state.view(1)["table"]["turned"] == ["M12"]
assert state.view(1)["players"][0]["hundreds"] == ["M5"]
assert state.sample(1, rng).view(1) == state.copy().view(1)
assert state.random_move(rng, seat=1) in list(state.moves())
refused(tablerules.IllegalMove, lambda: state.play("place nowhere"))
for name in ("random", "sensible", "mcts:5"):
    state.play(tablerules.bot(game, name).choose(state.window(state.actors[0]), rng))
state.play_out(rng, most=100)
assert state.over

Path("faulty.yaml").write_text("format: 1\nvariant: faulty\nof: pig\nscore: me.bank\n", encoding="utf-8")
(fault,) = refused(tablerules.RulesetError, lambda: tablerules.load("faulty.yaml")).faults
assert isinstance(fault, tablerules.Fault)
assert (fault.as_json()["line"], fault.warning, "bank" in fault.message, "banked" in fault.hint) == (
    4,
    False,
    True,
    True,
)


# A plugin.
class Guess(plugin.Phase):
    """Everybody guesses a die."""

    schema = {"type": "object"}
    things = {"table": {"guesses": 0}}

    def start(self, table):
        offers = {"guess": plugin.Number(1, 6), "call": plugin.OneOf(["odd", "even"]), "pass": None}
        return plugin.Ask(dict.fromkeys(table.seats, offers), then="settle", sealed=True)

    def settle(self, table):
        face = table.roll("die", by=0)
        table.set("guesses", table.get("guesses") + table.players)
        for seat, answer in table.answers.items():
            if answer == plugin.Answer("guess", face):
                table.set("banked", table.args["prize"], seat)
                table.say(f"{table.name(seat)} guessed it.")


class Burn(plugin.Step):
    def run(self, table):
        table.shuffle("stock")
        cards = table.get("stock")[-1:]
        if not isinstance(cards[0], plugin.Card) or table.me not in table.seats:
            raise plugin.PlayFault("nothing to burn")
        table.reveal(cards)
        table.move(cards, "burnt")


class First:
    def choose(self, window, rng):
        assert window.view()["seat"] == window.seat
        assert window.sample(rng).actors
        assert isinstance(window.log(), list)
        return next(iter(window.moves()), None) or window.random_move(rng)


class Ours:
    @plugin.hookimpl
    def tablerules_phases(self):
        return {"ours.guess": Guess()}

    @plugin.hookimpl
    def tablerules_steps(self):
        return {"ours.burn": Burn()}

    @plugin.hookimpl
    def tablerules_functions(self):
        return {"ours.half": plugin.Function(lambda n: Fraction(n, 2), takes=("number",), gives="number")}

    @plugin.hookimpl
    def tablerules_bots(self):
        return {"ours.first": lambda setting: First()}


Path("ours.yaml").write_text(
    """\
format: 1
variant: ours
of: pig
table: {stock: {pile: standard}, burnt: {pile: empty, seen_by: all}}
triggers:
  opening:
    before: game
    do: [{use: ours.burn, with: {to: burnt}}, {use: ours.guess, with: {prize: 5}}]
score: ours.half(base)
""",
    encoding="utf-8",
)
game = tablerules.load("ours.yaml", plugins=[Ours()])
state = game.start(2, seed=1, rolls=[3], stacks=[["QS"]])
state.play("guess 3", 1)
state.play(tablerules.bot(game, "ours.first").choose(state.window(0), rng))
assert (state.scores, state.view(0)["scores"]) == ([0, Fraction(5, 2)], [0, "5/2"])
assert state.view(0)["table"]["burnt"] == ["QS"]

# Testing.
auction = tablerules.load("going-gone", plugins=[tablerules_auction], installed_plugins=False)
results = testing.run_examples(auction)
assert results
assert all(isinstance(each, testing.ExampleResult) and each.passed and not each.faults for each in results)
assert {each.file for each in results if each.name} == {"going-gone"}
testing.check_examples(auction)
assert isinstance(testing.check_conformance(auction, games=2, players=[2], seed=1), list)
testing.check_plugin(tablerules_auction, "going-gone", plays=2)

# Saves.
match = saves.Match(tablerules.load("pig"), [saves.Seat("Mia", "human"), saves.Seat("Tom", "random")], 7, rolls=[6])
match.save("friday.jsonl", overwrite=False, on_error=print)
match.play("roll")
match.play("roll", seat=0)
match.undo(moves=1)
match.close()
assert saves.last_path().name == match.path.name == "friday.jsonl"
assert not saves.new_path(match.game).exists()
match = saves.resume("friday.jsonl", plugins=(), installed_plugins=False)
match.play("hold")
match.close()
match = saves.read("friday.jsonl")
assert (match.state.scores, list(match.moves), match.seed) == ([6, 0], [(0, "roll"), (0, "hold")], 7)
assert (match.seats[1].name, match.seats[1].bot, match.own_dice) == ("Tom", "random", False)
assert len(match.story(trace=True)) > len(match.log(0))
assert "hold" in match.example()
refused(saves.SaveError, lambda: saves.read("faulty.yaml"))

# The lab.
records, steps = [], []
flags = {"games": 20, "players": 2, "seats": ["sensible", "random"], "rotate": True, "seed": 1}
result = lab.simulate("pig", **flags, each_game=records.append, progress=lambda done, games: steps.append(done))
assert (result["games"], result["unfinished"], len(records), steps[-1]) == (20, 0, 20, 20)
with ThreadPoolExecutor(2) as pool:
    assert lab.simulate("pig", **flags, executor=pool, jobs=2)["seats"] == result["seats"]
result = lab.compare("pig", tablerules.load("pig+bump"), games=20, skill="sensible")
assert "pig+bump" in lab.as_text(result)
assert callable(lab.as_html)
assert issubclass(lab.Interrupted, KeyboardInterrupt)

print("all as promised")
