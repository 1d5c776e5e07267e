"""A table with no buttons, and the phones that reach it over its shared port."""

import base64
import re
from contextlib import ExitStack
from types import SimpleNamespace

import ifaddr
import pytest

from companion.config.paths import system_path
from tests.companion.serving import WEB, Served, fetch

THREE_PARTS = {"kit": "tap", "buttons": {"enabled": False}, "buzzer": {"enabled": False}}


class Buttonless:
    """Its port changes at a power cut, so phones ask it for its address each time."""

    def __init__(self, table):
        self.table = table
        self._serve()

    def __call__(self, *scripts):
        return self.served(*scripts)

    @property
    def url(self):
        return self.table.access.address

    def screen(self):
        return self.look(self.table.screen)

    def look(self, at):
        with self.served.lock:
            return at()

    def code(self):
        """Read off the OLED, as a person would. None if it shows none."""
        found = re.match(r"(\d{4}) (\d{4})", self.screen())
        return found and found[1] + found[2]

    def pair(self):
        phone = Phone(self)
        assert phone.post("pair", code=self.code()).status == 200
        return phone

    def owner(self):
        """Pair the first phone, and skip the set-up."""
        phone = self.pair()
        assert phone.post("set-up", step="").status == 200
        return phone

    def guest_of(self, phone):
        assert phone.post("invite").status == 200
        return self.pair()

    def power_cut(self):
        self.close()
        self.table.power_cut()
        self._serve()

    def close(self):
        self._held.close()

    def _serve(self):
        self._held = ExitStack()
        self.served = Served(self.table, self._held)
        self.served("wait 5s")


class Phone:
    """Keeps its cookies. A route with no leading slash lies under /api/remote/."""

    def __init__(self, table):
        self._table = table
        self._cookies = {}

    def get(self, route):
        return self._ask(route, "GET", None)

    def post(self, route, **message):
        return self._ask(route, "POST", message)

    def press(self, *buttons):
        for button in buttons:
            assert self.post("press", button=button).status == 200
            self._table("wait 600ms")

    def start(self, game="argentina", **options):
        assert self.post("start", game=game, preset=options).status == 200

    def choose(self, label):
        menu = self._table.table.shell.front
        labels = [str(item.label) for item in menu.items()]
        self.press(*["die2"] * ((labels.index(label) - menu.cursor) % len(labels)), "ok")

    @property
    def view(self):
        return self.get("view").json

    @property
    def pixels(self):
        screen = self.view["screen"]
        return screen and base64.b64decode(screen["pixels"])

    def _ask(self, route, method, message):
        path = route if route.startswith("/") else f"/api/remote/{route}"
        answer = fetch(self._table.url + path, method, message, Cookie="; ".join(self._cookies.values()))
        if cookie := answer.headers.get("Set-Cookie"):
            self._cookies[cookie.split("=")[0]] = cookie.split(";")[0]
        return answer


@pytest.fixture
def buttonless(make_table):
    with ExitStack() as held:

        def start(**options):
            table = Buttonless(make_table(**THREE_PARTS | {"web": WEB | {"share": True}} | options))
            held.callback(table.close)
            return table

        yield start


@pytest.fixture
def network(monkeypatch):
    """The table has a hotspot's file. Set `address` to what its Wi-Fi has been given."""
    path = system_path("etc/sobremesa/hotspot.txt")
    path.parent.mkdir(parents=True)
    path.write_text("Sobremesa-3F9A\nkq7m-x2vd-p4hn\n")
    wifi = SimpleNamespace(address=None)

    def adapters():
        addresses = [ifaddr.IP(wifi.address, 24, "wlan0")] if wifi.address else []
        return [ifaddr.Adapter("wlan0", "wlan0", addresses)]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    return wifi
