"""Sealed-bid auctions for tablerules."""

from collections.abc import Callable
from pathlib import Path

from tablerules.plugin import BotMaker, Function, Observer, Phase, hookimpl
from tablerules_auction.extras import Ledger, Share, collection
from tablerules_auction.sealed_bid import SealedBid

__version__ = "0.1.0"


@hookimpl
def tablerules_phases() -> dict[str, Phase]:
    return {"auction.sealed_bid": SealedBid()}


@hookimpl
def tablerules_functions() -> dict[str, Function]:
    return {"auction.collection": Function(collection, takes=("cards",), gives="number")}


@hookimpl
def tablerules_bots() -> dict[str, BotMaker]:
    return {"auction.share": Share}


@hookimpl
def tablerules_observers() -> dict[str, Callable[[], Observer]]:
    return {"auction.ledger": Ledger}


@hookimpl
def tablerules_rulesets() -> list[Path]:
    return [Path(__file__).parent / "rulesets"]
