"""The `roll_off` phase, which picks who starts."""

from collections.abc import Mapping
from numbers import Rational
from typing import Any

from tablerules.plugin import Phase, PlayFault, Table, Then

__translated__ = True  # To WebAssembly. This has no effect in a plugin that is not bundled.

# Some dice can only tie. Two players who toss coins tie this often once in 2 ** 100 games.
MOST_ROUNDS = 100


class RollOff(Phase):
    """Everyone rolls, and the highest total starts."""

    schema = {
        "type": "object",
        "properties": {"dice": {"type": "string", "format": "dice", "description": "What each player rolls."}},
        "required": ["dice"],
        "additionalProperties": False,
    }

    def describe(self, args: Mapping[str, Any]) -> str:
        dice = args["dice"].replace("_", " ")
        return f"Each player rolls the {dice}, and the highest total starts. Those who tie for highest roll again."

    def start(self, table: Table) -> Then | None:
        if not table.seats:
            raise PlayFault("nobody is left in the game to roll off")
        return self.throw(table, tuple(table.seats), 1)

    def throw(self, table: Table, seats: tuple[int, ...], rounds: int) -> Then | None:
        totals = {seat: _roll_total(table, seat) for seat in seats}
        highest = max(totals.values())
        seats = tuple(seat for seat in seats if totals[seat] == highest)
        if len(seats) > 1:
            *others, last = map(table.name, seats)
            table.say(f"{', '.join(others)} and {last} tie with {highest}.")
            if rounds < MOST_ROUNDS:
                return Then("throw", seats, rounds + 1)
            table.say(f"After {MOST_ROUNDS} ties, seat order decides.")
        table.set("next_player", seats[0])
        table.say(f"{table.name(seats[0])} starts.")
        return None


def _roll_total(table: Table, seat: int) -> Any:
    name = table.args["dice"]
    rolled = table.roll(name, by=seat)
    faces = rolled if isinstance(rolled, tuple | list) else [rolled]
    if not all(isinstance(face, Rational) for face in faces):
        raise PlayFault(f"a roll-off adds up the dice, but the faces of `{name}` are not all numbers")
    return sum(faces)
