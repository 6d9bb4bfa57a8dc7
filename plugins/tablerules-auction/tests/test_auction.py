from itertools import product
from random import Random

import pytest
import tablerules_auction as auction

import tablerules
from tablerules import lab
from tablerules.testing import check_plugin

SECOND_PRICE = """
format: 1
variant: second-price
of: going-gone
steps:
  sale/use: {with: {price: second}}
"""


def load(*variants, **options):
    return tablerules.load("going-gone", variants, options, plugins=[auction])


def test_the_plugin_is_sound():
    check_plugin(auction, plays=4)


@pytest.mark.parametrize("second", [False, True])
def test_every_set_of_bids(tmp_path, second):
    variant = tmp_path / "second-price.yaml"
    variant.write_text(SECOND_PRICE, "utf-8")
    game = load(*[variant] * second, lots=1, stake=3)
    for bids in product(range(4), repeat=3):
        state = game.start(3, seed=sum(bids))
        for seat, bid in enumerate(bids):
            state.play(f"bid {bid}", seat)
        view = state.view(0)
        buyer, price = view["table"]["buyer"], sorted(bids)[-2 if second else -1]
        assert bids[buyer] == max(bids)
        assert [each["coins"] for each in view["players"]] == [3 - price * (seat == buyer) for seat in range(3)]


@pytest.mark.parametrize(("name", "bid"), [("auction.share", "bid 7"), ("auction.share:50", "bid 15")])
def test_the_bot_bids_its_share(name, bid):
    game = load()
    assert str(tablerules.bot(game, name).choose(game.start().window(1), Random(0))) == bid


def test_the_bot_refuses_a_share_that_is_no_percentage():
    with pytest.raises(tablerules.RulesetError, match="from 0 to 100"):
        tablerules.bot(load(), "auction.share:half")


def test_the_ledger_keeps_a_total(capsys):
    state = load(lots=2).start()
    state.observe(auction.tablerules_observers()["auction.ledger"]())
    for seat, bid in [(0, 4), (1, 2), (0, 1), (1, 9)]:
        state.play(f"bid {bid}", seat)
    assert capsys.readouterr().err == "Ledger: sale 1 made 4; 4 in all.\nLedger: sale 2 made 9; 13 in all.\n"


def hammer(**options):
    return tablerules.load("under-the-hammer", options=options, plugins=[auction])


def test_a_sale_and_a_collection_are_broken_down():
    state = hammer().start(2, rolls=[5], stacks=[["2H", "3H", "4S", "2S"]])
    for move in ("sell 2H from 3", "bid 4", "keep"):
        state.play(move)
    *changes, result = ([(p["label"], p["value"]) for p in b["parts"]] for b in state.breakdowns() if b["seat"] == 1)
    assert [("the price", -4), ("2H bought", 7)] in changes
    assert result[:3] == [("set of hearts", 10), ("spades", 2), ("coins", 2)]


def test_with_no_coins_and_a_card_each_the_solver_gives_what_is_dealt_and_rolled():
    solved = lab.solve(hammer(hand=1, stake=0), aim="me.score")
    # Nobody can buy, so each keeps a card worth 3 on average, and has the patron's 3.5.
    assert solved["values"] == pytest.approx([6.5, 6.5])
