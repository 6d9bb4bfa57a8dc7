"""Small games with no secrets, put together at random from a seed."""

from random import Random

CARDS = ["A1", "B1", "C2", "D3"]
STEPS = [
    "{deal: 1, from: stock, to: me.row}",
    "{deal: 1, from: stock, to: heap}",
    "{deal: 2, from: stock, to: players.row}",
    "{move: heap, to: me.row}",
    "{move: top(me.row), to: heap, if: not empty(me.row)}",
    "{move: first(heap), to: me.left.row, if: not empty(heap)}",
    "{move: me.row, to: heap, bottom: true}",
    "{rotate: players.row}",
    "{set: me.n += die}",
    "{set: me.n += len(heap)}",
    "{set: me.n -= sum(heap.value)}",
    "{set: me.left.n = me.n % 2}",
    "{set: me.n += top(me.row).value, if: not empty(me.row)}",
    "{set: me.n += 2, if: B1 in me.row}",
    "{set: me.left.skips = 1, if: die == 2}",
    "{win: me, if: me.n > 3}",
]
SCORES = ["me.n + sum(me.row.value)", "me.n + digits(me.row.value) % 5", "me.n * len(me.row)", "sum(me.row.value) % 3"]
GUARDS = ["true", "true", "me.n < 2", "len(stock) > 1", "not empty(heap)"]


def ruleset(seed):
    rng = Random(seed)

    def move(name, guard):
        steps = [*rng.sample(STEPS[:3], 1), *rng.sample(STEPS, 2), *["{roll: die}"] * rng.randrange(2)]
        return f"  {name}:\n    during: turn\n    if: {guard}\n    do: [{', '.join(rng.sample(steps, len(steps)))}]"

    return f"""
format: 1
game: small
players: 1-3
decks: {{few: {{cards: {{A1: {{value: 1}}, B1: {{value: 1}}, C2: {{value: 2}}, D3: {{value: 3}}}}}}}}
table: {{stock: {{pile: few}}, heap: {{pile: empty, seen_by: all}}, die: {{dice: d2}}}}
player: {{row: {{pile: empty, seen_by: all}}, n: 0}}
phases:
  game: [shuffle: stock, {{turns: turn, times: 3}}]
  turn: [ask: me]
moves:
{move("this", "true")}
{move("that", rng.choice(GUARDS))}
score: {rng.choice(SCORES)}
winner: {rng.choice(["highest", "lowest", "me.score > 2"])}
"""
