"""A Blackjack table and a basic-strategy chart, written out apart from the ruleset."""

from fractions import Fraction

# For four to eight packs, against 2 to 10 and then the ace. D doubles or else hits, d doubles or else stands.
HARD = {9: "HDDDDHHHHH", 10: "DDDDDDDDHH", 11: "DDDDDDDDDH", 12: "HHSSSHHHHH"} | dict.fromkeys(
    range(13, 17), "SSSSSHHHHH"
)
SOFT = {12: "H" * 10, 13: "HHHDDHHHHH", 14: "HHHDDHHHHH", 15: "HHDDDHHHHH", 16: "HHDDDHHHHH", 17: "HDDDDHHHHH"}
SOFT |= {18: "SddddSSHHH"}
SPLIT = {
    1: range(10),
    2: range(6),
    3: range(6),
    4: (3, 4),
    6: range(5),
    7: range(6),
    8: range(10),
    9: (0, 1, 2, 3, 4, 6, 7),
}
SURRENDER = {(16, 9), (16, 10), (16, 1), (15, 10)}
WORDS = {"H": "hit", "S": "stand", "D": "double", "d": "double"}


def total(cards):
    return max((made for made in (sum(cards), sum(cards) + 10 * (1 in cards)) if made <= 21), default=sum(cards))


def by_the_chart(hand, up, hands, house_rules):
    column, made, soft, is_new = (up - 2) % 10, total(hand), total(hand) != sum(hand), len(hand) == 2
    is_pair, hits_17 = is_new and hand[0] == hand[1], "hit-soft-17" in house_rules
    if "surrender" in house_rules and is_new and hands == 1 and not soft and not is_pair and (made, up) in SURRENDER:
        return "surrender"
    if is_pair and hands < 4 and column in SPLIT.get(hand[0], ()):
        return "split"
    letter = (SOFT if soft else HARD).get(made, ("H" if made < 9 else "S") * 10)[column]
    if hits_17:
        letter = {(False, 11, 1): "D", (True, 18, 2): "d", (True, 19, 6): "d"}.get((soft, made, up), letter)
    return WORDS[letter if is_new else {"D": "H", "d": "S"}.get(letter, letter)]


def a_deal(shoe, house_rules):
    """One player's moves, and what they win for each chip bet."""
    first, up, second, hole = (shoe.pop(0) for _ in range(4))
    hands, bets, house, moves = [[first, second]], [1], [up, hole], []
    if 21 in (total(house), total(hands[0])):
        odds = Fraction(6, 5) if "six-to-five" in house_rules else Fraction(3, 2)
        return moves, -1 if total(hands[0]) < 21 else 0 if total(house) == 21 else odds
    for at, hand in enumerate(hands):
        while total(hand) < 21 and not (len(hands) > 1 and hand[0] == 1):
            moves.append(move := by_the_chart(hand, up, len(hands), house_rules))
            if move == "surrender":
                return moves, Fraction(-1, 2)
            if move == "split":
                hands.append([hand.pop(), shoe.pop(1)])
                bets.append(1)
            if move != "stand":
                hand.append(shoe.pop(0))
            if move in ("stand", "double"):
                bets[at] *= 1 + (move == "double")
                break
    while total(house) < 17 or ("hit-soft-17" in house_rules and total(house) == 17 != sum(house)):
        house.append(shoe.pop(0))
    beat = total(house) if total(house) <= 21 else 0
    results = [-1 if made > 21 else (made > beat) - (made < beat) for made in map(total, hands)]
    return moves, sum(bet * result for bet, result in zip(bets, results, strict=True))
