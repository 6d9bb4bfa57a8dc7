"""What one device, or all together, may ask of the server."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """The server's limits on messages, connections and tables."""

    message_bytes: int = 4_000
    messages_a_second: int = 40
    burst: int = 100
    """How many messages may come at once. After as many more have been refused in a row, the connection is closed."""
    connections: int = 1_000
    connections_a_table: int = 40
    strangers: int = 50
    """Connections from one address that have yet to show a link."""
    hello_seconds: float = 10
    tables: int = 200
    finished_tables: int = 20
    """How many that nobody is looking at are kept open for a rematch."""


class Refusal(Exception):
    """Raised to refuse a request or a connection. Its message is shown to whoever asked."""
