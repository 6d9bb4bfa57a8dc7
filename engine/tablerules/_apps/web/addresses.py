"""Which address a server listens on, which it gives out, and which names it answers to."""

from __future__ import annotations

import ipaddress
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

from tablerules._base.errors import Fault, UsageError

LOOPBACK = "127.0.0.1"
_HOST = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?")
_LOOPBACK_ADAPTER = re.compile(r"^lo\d*(:|$)|loopback")
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lxc|lxd|cni|podman|flannel|bridge|u?tun|tap|ppp|ipsec|wg|zt|ham|cscotun|gpd)"
    r"|virtual|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|anyconnect|fortinet|pangp|juniper|hamachi|vmware"
    r"|bluetooth|miniport"
)
"""Unix names an adapter by its kind and a number, and Windows by its maker's description."""
_WIRELESS_ADAPTER = re.compile(r"^wl|wi-?fi|wireless|802\.11")


@dataclass(frozen=True)
class ListenAddress:
    """What to `bind`, the `address` to give out, and the `hosts` to answer to.

    `others` are the machine's other addresses, each with its adapter. `doubt` says why phones may not reach `address`.
    """

    bind: str
    address: str
    hosts: tuple[str, ...]
    others: tuple[tuple[str, str], ...] = ()
    doubt: str = ""


def own_addresses() -> list[tuple[str, str]]:
    """Each IPv4 address of this machine, with its adapter's name. Nothing is sent to find them."""
    return [(str(ip.ip), each.nice_name) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4]


def listen_address(lan: bool, addresses: Iterable[tuple[str, str]] | None = None, chosen: str = "") -> ListenAddress:
    """Where to listen: on loopback, or with `lan` on every interface.

    The address to give out is then the `chosen` one, or else the one of this machine's `addresses` that is likeliest
    to be on the home network.
    """
    if not lan:
        return ListenAddress(LOOPBACK, LOOPBACK, (LOOPBACK, "localhost"))
    every = own_addresses() if addresses is None else addresses
    found = sorted((each for each in every if not _is_loopback(*each)), key=_unlikeliness)
    name = socket.gethostname().lower().removesuffix(".local")
    hosts = (*(address for address, _ in found), LOOPBACK, "localhost", name, f"{name}.local")
    if chosen := chosen.strip().lower():
        if not _HOST.fullmatch(chosen):
            hint = "write it like 192.168.1.20 or laptop.local; a port goes in --port, and a whole URL in --public-url"
            raise UsageError(Fault(f"--address takes an IPv4 address or a name, and `{chosen}` is neither", hint=hint))
        return ListenAddress("0.0.0.0", chosen, (chosen, *hosts))
    if not found:
        hint = "join the phones' Wi-Fi; if another machine passes the port on, give its address with --address"
        raise UsageError(Fault("--lan needs a network, and this machine is on none", hint=hint))
    return ListenAddress("0.0.0.0", found[0][0], hosts, tuple(found[1:]), _doubt(*found[0]))


def _is_loopback(address: str, adapter: str) -> bool:
    """WSL puts an address that looks like any other on its loopback adapter."""
    return ipaddress.ip_address(address).is_loopback or bool(_LOOPBACK_ADAPTER.search(adapter.lower()))


def _doubt(address: str, adapter: str) -> str:
    if ipaddress.ip_address(address).is_link_local:
        return f"{address} is what an adapter calls itself when it has found no network"
    return f"{address} belongs to `{adapter}`, a VPN or virtual adapter" * bool(
        _VIRTUAL_ADAPTER.search(adapter.lower())
    )


def _unlikeliness(each: tuple[str, str]) -> tuple[bool, ...]:
    address, adapter = ipaddress.ip_address(each[0]), each[1].lower()
    is_wired, is_usual = not _WIRELESS_ADAPTER.search(adapter), each[0].startswith("192.168.")
    return address.is_link_local, bool(_doubt(*each)), not address.is_private, is_wired, not is_usual


def public_origin(url: str) -> str:
    """The origin, as a browser would write it, of the URL at which a proxy or tunnel offers the server."""

    def refusal(why: str) -> UsageError:
        return UsageError(Fault(f"--public-url {why}", hint="write it like https://cards.example.org"))

    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise refusal(f"is not a URL: `{url}`") from None
    if parts.scheme not in ("http", "https"):
        raise refusal("must begin with https:// or http://")
    if not _HOST.fullmatch(host) or parts.username is not None:
        raise refusal("must have a name or an IPv4 address after the //, and no user")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise refusal("can have nothing after the name and port: the table needs a name or a port to itself")
    is_usual = port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}" + ("" if is_usual else f":{port}")
