"""Crazy Polish Poker and Thousands."""

from itertools import combinations

from tests.support.peers.table import Peer


def face(number):
    """The die face on a Multi card."""
    return 0 if number == 55 else (number - 1) % 6 + 1


class CrazyPolishPoker(Peer):
    def play(self):
        cards = [2, 3, 4, 5, 6, 8, 9, 10, 11, 12] * (4 if self.players <= 4 else 8)
        while len(cards) % self.players:
            cards.remove(12)
        cards = self.shuffled(cards, lambda value: {11: "J", 12: "Q"}.get(value, str(value)))
        self.hands = [cards[seat :: self.players] for seat in self.seats]
        self.missed = None
        seat = self.roll_off()
        yield from self.turn(seat)
        while self.hands[seat]:
            seat = self.left(seat)
            yield from self.turn(seat)
        self.scores[seat] -= sum(self.scores)
        self.winners = [seat]

    def ask(self, seat, *legal):
        return self.choose(seat, set(legal), refused=[self.rng.choice(["roll", "pass", "discard"])])

    def turn(self, seat):
        hand, choices = self.hands[seat], ["roll"]
        if self.missed in hand and len(hand) > 2:
            choices.append("discard")
        while (move := (yield from self.ask(seat, *choices))) != "pass":
            choices = ["roll"]
            if move == "discard":
                self.seen.add("played on a miss")
                hand.remove(self.missed)
                continue
            one, other = self.roll(2)
            total = one + other
            hit = total in hand
            self.missed = None if hit or total == 7 else total
            if hit:
                hand.remove(total)
            else:
                self.scores[seat] -= 1
            if not hand:
                return
            if hit and "roll-again" in self.variants:
                continue
            if one != other or "doubles-reroll" not in self.variants:
                return
            yield from self.offer_miss(self.left(seat))
            choices.append("pass")

    def offer_miss(self, seat):
        hand = self.hands[seat]
        if self.missed and len(hand) > 2:
            if (yield from self.ask(seat, "pass", *["discard"] * (self.missed in hand))) == "discard":
                self.seen.add("played on a double")
                hand.remove(self.missed)
            self.missed = None


WEIGHTS = {"hundreds": 100, "tens": 10, "ones": 1}


class Thousands(Peer):
    def play(self):
        stock = self.shuffled(list(range(1, 55)) * (1 if self.players <= 6 else 2), "M{}".format)
        self.rows = [{row: [] for row in WEIGHTS} for _ in self.seats]
        self.may_swap = ["swap" in self.variants] * self.players
        for _ in range(9):
            for seat in self.seats:
                places = [f"place {row}" for row, faces in self.rows[seat].items() if len(faces) < 3]
                move = yield from self.ask(seat, places, swapping=0.08)
                if move.startswith("swap"):
                    move = yield from self.ask(seat, places)
                self.rows[seat][move.split()[1]].append(face(stock.pop(0)))
                self.count(seat)
        for seat in self.seats:
            if self.swaps(seat):
                self.seen.add("last " + (yield from self.ask(seat, ["keep"], swapping=0.5))[:4])
        target = self.options.get("target", 1000)
        standing = [seat for seat in self.seats if self.scores[seat] <= target or "bust" not in self.variants]
        self.winners = self.best([-abs(score - target) for score in self.scores], standing)
        self.seen.add(f"{min(2, len(self.winners))} winners")

    def count(self, seat):
        self.scores[seat] = sum(WEIGHTS[row] * sum(faces) for row, faces in self.rows[seat].items())

    def swaps(self, seat):
        rows = self.rows[seat]
        pairs = combinations(WEIGHTS, 2) if self.may_swap[seat] else ()
        return sorted(
            {f"swap {up} {a} {down} {b}" for up, down in pairs for a in rows[up] for b in rows[down] if a != b}
        )

    def ask(self, seat, others, swapping=0):
        swaps = self.swaps(seat)
        move = self.rng.choice(swaps if swaps and self.rng.random() < swapping else others)
        refused = [*(f"place {row}" for row in WEIGHTS), "keep", "swap hundreds 5 ones 2", "swap tens 3 ones 3"]
        yield from self.choose(seat, {*others, *swaps}, move, refused=refused)
        if move in swaps:
            _, up, a, down, b = move.split()
            for row, out, back in ((up, a, b), (down, b, a)):
                self.rows[seat][row].remove(int(out))
                self.rows[seat][row].append(int(back))
            self.may_swap[seat] = False
            self.count(seat)
        return move
