"""Who may do what at a table. There are no accounts: a key, the secret part of a link, is a bearer token."""

from __future__ import annotations

import re
import secrets
from dataclasses import dataclass, field

from tablerules._apps.session.seats import HUMAN, name_problem
from tablerules._apps.web.limits import Refusal

_KEY = re.compile(r"[A-Za-z0-9_-]{22,64}")
_MOST_GUESTS = 200


def new_key() -> str:
    return secrets.token_urlsafe(16)


def is_key(text: object) -> bool:
    return isinstance(text, str) and bool(_KEY.fullmatch(text))


@dataclass
class Chair:
    """A seat. Until it is `taken`, by its own link or from the table's code, anybody with the code may have it."""

    name: str = ""
    bot: str = HUMAN
    key: str = field(default_factory=new_key)
    taken: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    """What requests call it, so that one from a stale screen can't reach the chair that has moved into its place."""

    @property
    def is_free(self) -> bool:
        return self.bot == HUMAN and not self.taken


@dataclass
class Seating:
    """A table's chairs, and the keys that let devices in: the `host`'s, each chair's, and the invitation `code`.

    One key may hold several chairs. A device that comes by the `code` brings a key of its own, so none is sent.
    """

    chairs: list[Chair] = field(default_factory=list)
    host: str = field(default_factory=new_key)
    code: str = field(default_factory=new_key)
    guests: list[str] = field(default_factory=list)
    """The keys of the devices that have come by the code, oldest first. They are let in after it has changed."""

    def admits(self, key: str) -> bool:
        """Whether a key is the host's, a guest's or that of a person's chair. The code is none of those."""
        known = [self.host, *self.guests, *(chair.key for chair in self.chairs if chair.bot == HUMAN)]
        return any(secrets.compare_digest(key, each) for each in known)

    def welcome(self, key: str) -> bool:
        """Remember a device as a guest, and say whether it is new."""
        is_new = key != self.host and key not in self.guests
        self.guests = [*self.guests, *[key] * is_new][-_MOST_GUESTS:]
        return is_new

    def held(self, key: str) -> list[int]:
        """The seats that a key may play."""
        return [seat for seat, chair in enumerate(self.chairs) if chair.key == key and chair.bot == HUMAN]

    def seat_of(self, chair_id: str) -> int:
        for seat, chair in enumerate(self.chairs):
            if chair.id == chair_id:
                return seat
        raise Refusal("That seat is no longer there.")

    def names(self) -> list[str]:
        """The players' names, with one made up for each chair that has none."""
        names = [chair.name for chair in self.chairs]
        for seat, chair in enumerate(self.chairs):
            number = seat + 1
            while not names[seat]:
                name = f"{'Player' if chair.bot == HUMAN else 'Bot'} {number}"
                names[seat], number = name * (name.casefold() not in map(str.casefold, names)), number + 1
        return names

    def rename(self, chair: Chair, name: str) -> None:
        name = name.strip()
        if unfit := name_problem(name):
            raise Refusal(f"That can't be a player's name, as {unfit}.")
        if name and any(other is not chair and other.name.casefold() == name.casefold() for other in self.chairs):
            raise Refusal(f"Somebody here is already called {name}.")
        chair.name = name

    def free(self, chair: Chair, bot: str) -> None:
        """Give a chair to a bot, or with `human` leave it free. It gets a new key, so its old link dies."""
        chair.bot, chair.key, chair.taken = bot, new_key(), False
