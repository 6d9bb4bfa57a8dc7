"""Who sees a thing. This is the one place that knows what the words of `seen_by` mean."""

from __future__ import annotations

from dataclasses import dataclass

__translated__ = True  # To WebAssembly: see docs/native.md.


@dataclass(frozen=True, slots=True)
class Sight:
    """Who sees a thing: it is `public`, or `private` to its owner, or else hidden from all.

    The phrases are for the rules sheet.
    """

    public: bool
    private: bool
    as_pile: str
    as_value: str

    def seats(self, owner: int | None, players: int) -> int:
        """A bit for each seat that can always see this owner's thing."""
        return (1 << players) - 1 if self.public else 1 << owner if self.private and owner is not None else 0


ALL = Sight(True, False, "a face-up pile", "")
OWNER = Sight(False, True, "cards that the others can't see", "hidden from the others")
NOBODY = Sight(False, False, "a face-down pile", "hidden from everybody")
WORDS = {"all": ALL, "owner": OWNER, "nobody": NOBODY}


def default_sight(kind: str, per_player: bool) -> Sight:
    """The default visibility, for a thing with no `seen_by`."""
    return ALL if kind != "pile" else OWNER if per_player else NOBODY
