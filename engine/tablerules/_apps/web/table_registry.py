"""The tables of one server, and which of them a link opens."""

from __future__ import annotations

import gc
import secrets

from tablerules._apps.web.config import ServerConfig
from tablerules._apps.web.devices import Device
from tablerules._apps.web.limits import Refusal
from tablerules._apps.web.lobby import Lobby
from tablerules._apps.web.seating import Seating, is_key
from tablerules._apps.web.web_table import WebTable

_CLOSED_BETWEEN_COLLECTIONS = 50


class TableRegistry:
    """The open tables of a server. Those that the command line opened stay for as long as the server does."""

    def __init__(self, config: ServerConfig, tables: list[WebTable]) -> None:
        self.config, self.tables = config, list(tables)
        self._closed = 0
        for table in tables:
            table.is_lasting = True

    def find(self, key: object, own: object) -> tuple[WebTable, Device]:
        """The table that a link's `key` opens, and a new device for it; or raise `Refusal`.

        `own` is the key that the device made for itself. It outlasts a change of the code that it came by.
        """
        if is_key(key) and isinstance(key, str):
            mine = own if is_key(own) and isinstance(own, str) else None
            for table in self.tables:
                if table.seating.admits(key):
                    return table, Device(key)
                if mine and secrets.compare_digest(key, table.seating.code):
                    return table, Device(mine, by_code=True)
            for table in reversed(self.tables):
                if mine and table.seating.admits(mine):
                    return table, Device(mine)
        raise Refusal("This link opens no table. Ask the host for the code.")

    def open(self, host: object) -> WebTable:
        """Open another table, for a key that its host has made. Idle finished tables are closed to make room."""
        if not (is_key(host) and isinstance(host, str)) or any(each.seating.admits(host) for each in self.tables):
            raise Refusal("A new table needs a new key.")
        limits = self.config.limits
        idle = [each for each in self.tables if each.is_over and not (each.devices or each.is_lasting)]
        spare = max(len(idle) - limits.finished_tables, len(self.tables) + 1 - limits.tables, 0)
        for table in idle[:spare]:
            self.close(table)
        if len(self.tables) >= limits.tables:
            raise Refusal(f"This server has {limits.tables} tables open, which is its limit.")
        self.tables.append(WebTable(self.config, Lobby(self.config.library), Seating(host=host)))
        return self.tables[-1]

    def close(self, table: WebTable) -> None:
        if table.is_lasting:
            raise Refusal("This table closes with the server: press Ctrl-C in its terminal.")
        if table in self.tables:
            self.tables.remove(table)
        table.close()
        self._closed += 1
        if self._closed % _CLOSED_BETWEEN_COLLECTIONS == 0:
            gc.collect()
