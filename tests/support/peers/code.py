"""Find the Code. Python's own parser reads the claims."""

import ast
import operator
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, count

from tests.support.peers.cards import face
from tests.support.peers.table import Ask, Peer

SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
NODES = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
NO_MOVES = ["claim 6*", "claim -1+6", "claim 2 3", "claim 1.5", "claim", "claim (1+2", "claim 2**3", "claim six"]


def worked_out(text):
    """The value, or None after a division by zero, and the numbers used."""
    tree = ast.parse(text, mode="eval").body

    def value(node):
        if isinstance(node, ast.Constant):
            return Fraction(node.value)
        return SIGNS[NODES[type(node.op)]](value(node.left), value(node.right))

    numbers = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    try:
        return value(tree), numbers
    except ZeroDivisionError:
        return None, numbers


def is_right(text, code, faces, once):
    value, numbers = worked_out(text)
    return value == code and (not Counter(numbers) - Counter(faces) if once else set(numbers) <= set(faces))


def halves(material):
    """Material is a tuple with, for each number in the sum, the faces that it may be."""
    places = range(len(material))
    return sorted(
        {
            (tuple(material[i] for i in some), tuple(material[i] for i in places if i not in some))
            for size in places[1:]
            for some in combinations(places, size)
        }
    )


@cache
def reachable(material):
    if len(material) == 1:
        return {Fraction(each): str(each) for each in material[0]}
    found = {}
    for left, right in halves(material):
        for a, one in reachable(left).items():
            for b, other in reachable(right).items():
                for sign in "-/"[: 1 + bool(b)] + "+*" * (left <= right):
                    found[SIGNS[sign](a, b)] = f"({one}{sign}{other})"
    return found


def making(material, code):
    if len(material) == 1:
        return reachable(material).get(code)
    for few, many in halves(material):
        for a, text in reachable(few).items() if len(few) <= len(many) else ():
            needs = [(code - a, "{0}+{1}"), (a - code, "{0}-{1}"), (a + code, "{1}-{0}")]
            needs += [(code / a, "{0}*{1}"), (a / code, "{0}/{1}"), (a * code, "{1}/{0}")] if a else []
            for b, form in needs:
                if b in reachable(many):
                    return form.format(text, reachable(many)[b])
    return None


def shortest(code, faces, once):
    for size in range(1, 6) if once else count(1):
        singles = tuple((each,) for each in sorted(faces))
        for material in sorted(set(combinations(singles, size))) if once else [(tuple(sorted(set(faces))),) * size]:
            if text := making(material, code):
                return text
    return None


class FindTheCode(Peer):
    def play(self):
        stock, won = self.shuffled(list(range(1, 56)), "M{}".format), [[] for _ in self.seats]
        for _ in range(self.options.get("round_limit", 50)):
            if len(stock) < 6:
                break
            table, stock = stock[:6], stock[6:]
            seat, right = yield from self.race(table[0], [face(card) for card in table[1:]])
            if right:
                won[seat] += table
            elif seat is not None:
                stock, won[seat] = self.shuffled(stock + table + won[seat], "M{}".format), []
            self.scores = [len(cards) for cards in won]
        else:
            self.seen.add("round limit")
        self.winners = self.best(self.scores)

    def race(self, code, faces):
        once, racing = "once-each" in self.variants, list(self.seats)
        answer = shortest(code, faces, once)
        self.seen.add("an answer" if answer else "no answer")

        def key(text):
            return text if text == "pass" else (is_right(text[6:], code, faces, once), len(worked_out(text[6:])[1]))

        legal = {"pass", *([key(f"claim {answer}")] if answer else [])}
        passing = self.rng.choice([0.2, 0.2, 0.95])
        while racing:
            seat = self.rng.choice(racing)
            move = "pass" if self.rng.random() < passing else f"claim {self.claim(code, faces, answer)}"
            yield Ask(seat, move, legal, self.scores[:], key, tuple(racing), [self.rng.choice(NO_MOVES)])
            if move != "pass":
                self.seen.add("right" if key(move)[0] else "wrong")
                return seat, key(move)[0]
            racing.remove(seat)
        self.seen.add("set aside")
        return None, False

    def claim(self, code, faces, answer):
        if answer and self.rng.random() < 0.7:
            return answer
        a, b, absent = max(faces), self.rng.choice(faces), min(set(range(1, 8)) - set(faces))
        start = answer or str(a)
        doubtful = [f"{a}*{b}+{a}", f"{a}{b}", str(code), f"{start}+{a}/({b}-{b})", f"{start}+{absent}-{absent}"]
        return self.rng.choice([*doubtful, f"{start}+{a}-{a}", f"({start})/{a}*{a}"])
