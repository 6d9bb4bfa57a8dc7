"""The address in the QR code, and the table behind a real reverse proxy. Every socket is on loopback."""

import contextlib
import json
import re
import shutil
import socket
import ssl
import subprocess

import pytest
from click.testing import CliRunner

from tablerules._apps.cli import cli
from tablerules._base.errors import UsageError
from tests.support.paths import ROOT
from tests.support.requirements import needs
from tests.support.web_rig import PATIENCE, Command, eventually

HOME = ("10.0.0.7", "wlp3s0")


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (("192.168.50.2", "Cisco AnyConnect Secure Mobility Client"), ("10.0.0.7", "Intel(R) Wi-Fi 6 AX201 160MHz")),
        (("192.168.9.6", "TAP-Windows Adapter V9"), ("10.0.0.7", "Realtek PCIe GbE Family Controller")),
        (("192.168.9.6", "WireGuard Tunnel"), HOME),
        (("192.168.9.6", "Hyper-V Virtual Ethernet Adapter"), HOME),
        (("10.255.255.254", "lo"), ("172.22.1.5", "eth0")),
        (("192.168.192.4", "ztks5abcde"), HOME),
        (("192.168.1.9", "ppp0"), ("10.0.0.7", "eno1")),
        (("192.168.0.1", "docker0"), HOME),
        (("169.254.3.3", "en0"), HOME),
    ],
)
def test_the_code_holds_the_address_that_phones_reach(wrong, right):
    from tablerules._apps.web.addresses import listen_address

    for adapters in ([wrong, right], [right, wrong]):
        found = listen_address(True, adapters)
        assert (found.address, found.doubt) == (right[0], "")


@pytest.fixture
def announced(monkeypatch):
    """What `serve` prints on a machine with these adapters. Its socket is on loopback, and nothing is served on it."""
    from tablerules._apps.web import addresses, server

    def announced(adapters, *flags, **how):
        monkeypatch.setattr(addresses, "own_addresses", lambda: adapters)
        return CliRunner().invoke(cli, ["serve", "pig", *flags], **how).stderr

    listen = server.listen
    monkeypatch.setattr(server, "listen", lambda *_: listen(addresses.LOOPBACK, 0))
    monkeypatch.setattr(server, "run", lambda *_: None)
    return announced


def test_a_doubtful_address_is_said_to_be_and_the_others_are_given(announced):
    said = announced([("172.17.0.1", "docker0"), ("169.254.3.3", "wlan0")], "--lan")
    assert "may not reach" in said and "169.254.3.3 (wlan0)" in said
    said = announced([HOME], "--address", "Laptop.local")
    assert "open: http://laptop.local:" in said and "may not reach" not in said


def test_the_code_has_black_and_white_of_its_own(announced):
    rows = [line for line in announced([HOME], "--lan", color=True).splitlines() if "█" in line or "▀" in line]
    assert len(rows) > 10 and all(line.startswith("\x1b[38;5;231m\x1b[48;5;16m") for line in rows)


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://Cards.Example.org:443/", "https://cards.example.org"),
        (" http://cards.example.org:8443", "http://cards.example.org:8443"),
        ("https://spiele.bär.example", "https://spiele.xn--br-via.example"),
    ],
)
def test_a_public_url_is_taken_as_a_browser_writes_it(url, origin):
    from tablerules._apps.web.addresses import public_origin

    assert public_origin(url) == origin


@pytest.mark.parametrize("url", ["cards.example", "https://a.example/cards", "https://a b", "https://a:x", "https://"])
def test_a_public_url_that_cannot_work_is_refused(url):
    from tablerules._apps.web.addresses import public_origin

    with pytest.raises(UsageError, match="--public-url"):
        public_origin(url)


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """`serve --public-url` behind nginx with TLS, set up by the manual's own recipe."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    needs(nginx and shutil.which("openssl"), "there is no `nginx` or no `openssl`, which .ci/run installs")
    folder = tmp_path_factory.mktemp("nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -days 1"
    names = ["-subj", "/CN=cards.localhost", "-addext", "subjectAltName=DNS:cards.localhost"]
    subprocess.run(["openssl", *request.split(), *names], cwd=folder, check=True, capture_output=True)
    origin = f"https://cards.localhost:{port}"
    with Command("pig", "--seats", "Mia=human,Ben=human", "--public-url", origin) as table:
        ours = eventually(lambda: re.search(r"on to http://(\S+)", "".join(table.said)))[1]
        recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "serving.md").read_text(encoding="utf-8"), re.S)[1]
        recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}").replace("127.0.0.1:8052", ours)
        recipe = recipe.replace("/etc/ssl/cards/", f"{folder}/")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{each}_temp_path {folder}/{each};" for each in kinds)
        settings = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {temporary}"
        (folder / "nginx.conf").write_text(f"{settings}\n{recipe}}}", encoding="utf-8")
        with subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy:
            try:
                eventually(lambda: _is_listening(port))
                table.origin, table.port, table.certificate = origin, port, folder / "cert.pem"
                yield table
            finally:
                proxy.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _connect(table, source="127.0.0.1", **how):
    from websockets.sync.client import connect

    plain = socket.create_connection(("127.0.0.1", table.port), source_address=(source, 0))
    how = {"origin": table.origin, "ssl": ssl.create_default_context(cafile=table.certificate), **how}
    return connect(table.origin.replace("https", "wss") + "/table", sock=plain, open_timeout=PATIENCE, **how)


@pytest.mark.slow
def test_a_distant_friend_plays_through_the_proxy(proxied, browser):
    assert all(link.startswith(f"{proxied.origin}/#") for link in (proxied.host, *proxied.seats))
    with contextlib.closing(browser.new_context(ignore_https_errors=True)) as context:
        page, sockets = context.new_page(), []
        page.on("websocket", lambda opened: sockets.append(opened.url))
        page.goto(proxied.seats[0])
        page.get_by_role("button", name="Hold").click()
        page.get_by_role("heading", name="Ben to move").wait_for()
    assert sockets[0] == proxied.origin.replace("https", "wss") + "/table"


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["https://other.localhost", "http://cards.localhost:{port}"])
def test_another_origin_is_refused_through_the_proxy(proxied, origin):
    from websockets.exceptions import InvalidStatus

    with pytest.raises(InvalidStatus, match="403"):
        _connect(proxied, origin=origin.format(port=proxied.port))


@pytest.mark.slow
def test_strangers_are_counted_by_their_own_address_and_cannot_claim_another(proxied):
    def welcome(source):
        with _connect(proxied, source) as connection:
            connection.send(json.dumps({"key": proxied.seats[1].partition("#")[2]}))
            return json.loads(connection.recv(PATIENCE))

    with contextlib.ExitStack() as idle:
        for number in range(50):
            claimed = {"X-Forwarded-For": f"127.0.1.{number}"}
            idle.enter_context(_connect(proxied, "127.0.0.2", additional_headers=claimed))
        with _connect(proxied, "127.0.0.2") as one_more:
            assert "which is the limit" in one_more.recv(PATIENCE)
        assert welcome("127.0.0.3")["type"] == "frame"
