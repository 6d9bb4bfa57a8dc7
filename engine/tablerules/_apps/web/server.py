"""Where the server listens, and running it."""

from __future__ import annotations

import contextlib
import errno
import ipaddress
import os
import signal
import socket
import sys
from collections.abc import Iterable
from dataclasses import dataclass

import ifaddr
import uvicorn

from tablerules._apps.web.app import application
from tablerules._apps.web.table_registry import TableRegistry
from tablerules._base.errors import Fault, UsageError

LOOPBACK, USUAL_PORT = "127.0.0.1", 8052
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale", "wg", "bridge")


@dataclass(frozen=True)
class ListenAddress:
    """What to `bind`, the `address` to give out, and the `hosts` to answer to."""

    bind: str
    address: str
    hosts: tuple[str, ...]


def own_addresses() -> list[tuple[str, str]]:
    """Each IPv4 address of this machine, with its adapter's name. Nothing is sent to find them."""
    return [(str(ip.ip), each.nice_name) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4]


def listen_address(lan: bool, addresses: Iterable[tuple[str, str]] | None = None) -> ListenAddress:
    """Where to listen: on loopback, or with `lan` on every interface.

    The address to give out is then the one of this machine's `addresses` that is likeliest to be on the home network.
    """
    if not lan:
        return ListenAddress(LOOPBACK, LOOPBACK, (LOOPBACK, "localhost"))

    def unlikeliness(each: tuple[str, str]) -> tuple[bool, ...]:
        address, adapter = ipaddress.ip_address(each[0]), each[1].lower()
        is_virtual = adapter.startswith(_VIRTUAL) or "virtual" in adapter
        return address.is_link_local, is_virtual, not address.is_private, not each[0].startswith("192.168.")

    every = sorted(own_addresses() if addresses is None else addresses, key=unlikeliness)
    found = [address for address, _ in every if not ipaddress.ip_address(address).is_loopback]
    if not found:
        raise UsageError(Fault("--lan needs a network, and this machine is on none", hint="join the phones' Wi-Fi"))
    name = socket.gethostname().lower().removesuffix(".local")
    return ListenAddress("0.0.0.0", found[0], (*found, LOOPBACK, "localhost", name, f"{name}.local"))


def listen(bind: str, port: int | None) -> socket.socket:
    """Open the listening socket. With no port asked for, it takes the usual one, or any if that is in use."""
    try:
        # Asyncio sends small messages at once only on a socket that says that it is TCP.
        made = socket.create_server((bind, USUAL_PORT if port is None else port), backlog=512)
        return socket.socket(made.family, made.type, socket.IPPROTO_TCP, made.detach())
    except OSError as error:
        if port is None:
            return listen(bind, 0)
        why = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0).lower()
        raise UsageError(Fault(f"port {port} can't be used, as {why}", hint="choose another with --port")) from None


def run(registry: TableRegistry, hosts: tuple[str, ...], listening: socket.socket) -> None:
    """Serve the tables on the listening socket until Ctrl-C or SIGTERM."""
    # While a bot thinks, every other thread waits this long for its turn after each read or write.
    sys.setswitchinterval(0.0005)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        server(registry, hosts).run([listening])


def server(registry: TableRegistry, hosts: tuple[str, ...]) -> uvicorn.Server:
    """The uvicorn server for these tables, configured but not started."""
    limits = registry.config.limits
    config = uvicorn.Config(
        application(registry, hosts),
        log_level="error",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="websockets-sansio",
        ws_max_size=16 * limits.message_bytes,
        ws_per_message_deflate=False,  # It would cost each connection more memory than its table.
        limit_concurrency=2 * limits.connections + 100,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
