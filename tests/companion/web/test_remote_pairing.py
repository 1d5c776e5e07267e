"""A phone as the buttons: who gets in, and what each may do."""

from types import SimpleNamespace

import pytest

from companion.storage.pin import set_pin
from companion.web.addresses import url_of
from tests.companion.phones import Phone
from tests.companion.playing import guess, sealed
from tests.companion.serving import fetch

DICE = ("die1", "die2", "die3", "die4")
MANAGING = [("teacher", {}), ("forget", {}), ("set-up", {"step": "tags"}), ("lock", {"pin": "9999"})]


def test_a_table_with_buttons_has_no_such_page(serve):
    table = serve()
    assert fetch(f"{table.url}/remote").status == 404
    assert "remote" not in table.table.screen()


@pytest.mark.long
def test_a_new_table_shows_a_code_for_as_long_as_it_takes(buttonless):
    table = buttonless(enrolled=False)
    first = table.code()
    table("tap tag:C1A551C0; wait 25m")
    assert "/remote" in table.screen()
    assert Phone(table).post("pair", code=first).status == 403
    code = table.code()
    table.pair()
    assert table.code() is None
    assert Phone(table).post("pair", code=code).status == 403


def test_the_screen_follows_a_network_that_comes_late_and_changes(buttonless, network):
    table = buttonless()
    on_every_address = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 1813))
    table.table.access.shared_address = lambda: url_of(on_every_address)
    network.address = "192.168.0.7"
    table("wait 1m")
    assert "192.168.0.7" in table.screen()
    assert "kq7m" not in table.screen()
    network.address = "10.42.0.1"
    table("wait 2s")
    assert "Sobremesa-3F9APassword:kq7m-x2vd-p4hn" in table.screen().replace(" ", "")
    table("wait 8s")
    assert table.code()
    assert "10.42.0.1:1813/remoteAndroid:turnmobiledataoff." in table.screen().replace(" ", "")
    table.table.table.preferences.language = "es"
    table("wait 2s")
    assert "apagá los datos móviles." in table.screen()


def test_a_stranger_can_do_nothing_and_no_open_route_has_the_code(buttonless):
    table = buttonless()
    stranger = Phone(table)
    for route in ("here", "menu", "invite", "claim", "forget", "press", "seat", "pin", "teacher", "lock"):
        assert stranger.post(route, button="ok").status == 401
    assert stranger.post("set-up", step="").status == 401
    assert stranger.post("start", game="argentina").status == 401
    for route in ("view", "events", "starts", "wires", "wiring.svg"):
        assert stranger.get(route).status == 401
    assert table.table.table.announcer.screen["mirror"] is None
    assert table.code() not in stranger.get("welcome").text + stranger.get("/api/view").text
    assert [stranger.post("pair", code="0").status for _try in range(6)] == [403] * 5 + [429]


def test_a_guest_plays_but_reaches_nothing_that_a_pin_would_guard(buttonless):
    table = buttonless()
    owner = table.owner()
    table("wait 61s")  # the owner's phone is in a pocket, and the code comes back
    guest = table.pair()
    assert [guest.post(route, **message).status for route, message in MANAGING] == [403] * 4
    for label in ("Teacher's page", "Settings", "Tags"):
        guest.choose(label)
        assert table.screen() == "Only the owner's phone can do that."
        assert len(table.table.shell.pages) == 1
    owner.choose("Settings")
    assert "Share" not in table.screen()
    assert guest.post("press", button="ok").status == 403
    assert guest.pixels is None
    owner.press("back")
    guest.start("civil-war")
    assert owner.post("teacher").status == 200
    assert [phone.get("/api/teacher/choices").status for phone in (owner, guest)] == [200, 401]
    owner.post("forget")
    assert guest.post("press", button="ok").status == 401


def test_no_code_is_mirrored_to_a_phone(buttonless):
    table = buttonless()
    owner = table.owner()
    table("wait 1s")
    assert owner.pixels == table.table.pixels()
    owner.post("invite")
    assert table.code()
    assert owner.pixels is None
    owner.press("back")
    owner.choose("Teacher's page")
    assert table.code()
    assert owner.pixels is None


def test_guests_never_crowd_the_owner_out(buttonless):
    table = buttonless()
    owner = table.owner()
    guests = [table.guest_of(owner) for _guest in range(6)]
    assert [phone.get("view").status for phone in (owner, *guests)] == [200, 401, 401, 200, 200, 200, 200]


def test_the_pin_is_given_on_the_phone_and_opens_only_that_phone(buttonless):
    table = buttonless()
    owner = table.owner()
    guest = table.guest_of(owner)
    set_pin(table.table.state_dir, "1812")
    assert [owner.post(route, **message).status for route, message in MANAGING] == [403] * 4
    assert guest.post("claim").status == 403
    guest.choose("Settings")
    assert guest.view["front"] == "pin"
    assert guest.post("pin", pin="0000").status == 403
    assert guest.post("pin", pin="1812").status == 200
    assert table.screen().startswith("Settings")
    assert owner.post("press", button="ok").status == 403
    assert guest.post("teacher").status == 200
    assert guest.post("/api/teacher/lock").status == 200
    assert guest.post("teacher").status == 403
    assert "Sobremesa" in table.screen()
    assert guest.post("pin", pin="1812").status == 200
    table("wait 121s")
    assert guest.post("teacher").status == 403


def test_a_lost_phone_is_replaced_by_pulling_the_plug_but_not_next_morning(buttonless):
    table = buttonless()
    lost = table.owner()
    table.power_cut()
    found = table.pair()
    found.post("claim")
    table("wait 121s")
    table.power_cut()
    assert not found.view["may_manage"]
    found.post("claim")
    table.power_cut()
    assert found.view["may_manage"]
    assert lost.get("view").status == 401


def test_a_restart_in_mid_game_lets_old_and_new_phones_in_and_keeps_the_secret(buttonless):
    table = buttonless()
    author = table.owner()
    author.start()
    table("dice 2 4 3 1")
    author.press(*DICE, "ok")
    table.power_cut()
    newcomer = table.pair()
    assert "Turn 1" in table.screen()
    assert newcomer.post("seat", seat="author").status == 403
    assert newcomer.get("/api/author/view").status == 401
    assert not newcomer.view["may_manage"]
    table.power_cut()
    assert table.code()
    author.post("here")
    assert table.code() is None
    assert author.get("/api/author/view").json["secret"] == [2, 4, 3, 1]


def test_in_mid_game_the_code_waits_for_a_long_silence_and_a_token_takes_it_away(buttonless):
    table = buttonless()
    table.owner()
    table(sealed(), "wait 4m")
    assert table.code() is None
    table("wait 61s")
    code = table.code()
    assert table("put character A2; wait 1s")["tokens"][0] == 2
    assert table.code() is None
    assert Phone(table).post("pair", code=code).status == 403


def at_the_exhibit(buttonless, **options):
    table = buttonless(**options)
    owner = table.owner()
    owner.post("teacher")
    owner.post("/api/teacher/choices", exhibit=2)
    table("wait 122s")
    return table, owner


def test_the_exhibit_invites_a_phone_and_shows_it_the_code(buttonless):
    table, owner = at_the_exhibit(buttonless)
    assert "your phone is the buttons" in table.screen()
    assert table.table.table.announcer.screen["awaits_visitors"]
    table("wait 5s")
    code = table.code()
    owner.post("here")
    assert (table.code(), owner.pixels) == (code, None)
    table.pair().press("ok")
    assert table("wait 30s")["phase"] == "guessing"
    assert "Turn 1" in table.screen()


def test_a_visitor_who_begins_with_a_token_is_offered_the_buttons_at_each_pause(buttonless):
    table, _owner = at_the_exhibit(buttonless)
    table("dice 2 4 3 1; tap character; wait 15s")
    assert table.code()
    table(guess("2 4 3 1"))
    assert "Turn 1" in table.screen()
    table("wait 10s")
    assert "Your phone is the OK button" in table.screen()
    table("wait 5s")
    table.pair().press("ok")
    assert table("wait 1s")["phase"] == "won"


def test_a_visitor_who_has_the_button_cards_is_left_in_peace(buttonless):
    table, _owner = at_the_exhibit(buttonless)
    table("tap button:ok; wait 1m")
    assert "Turn 1" in table.screen()


@pytest.mark.parametrize(("pin", "status"), [("1812", 401), (None, 200)])
def test_with_a_pin_the_teachers_page_on_this_phone_locks_after_two_idle_minutes(buttonless, pin, status):
    table = buttonless()
    phone = table.owner()
    if pin:
        phone.post("lock", pin=pin)
    phone.post("teacher")
    for _touch in range(2):
        table("wait 100s")
        assert phone.post("/api/teacher/here").status == 200
    table("wait 100s")
    assert phone.get("/api/teacher/choices").status == 200  # polling is no touch
    table("wait 21s")
    assert phone.get("/api/teacher/choices").status == status


def test_the_first_phone_at_a_table_that_is_being_played_at_is_only_a_guest(buttonless):
    table = buttonless()
    table(sealed())
    table.power_cut()
    assert table.pair().post("teacher").status == 403
