"""From the code on the OLED to a won game, in a real browser at a phone's size."""

import re

import pytest

from companion.kits import KITS
from companion.storage.pin import set_pin
from tests.companion.playing import guess
from tests.companion.serving import eventually
from tests.needs import need_module

pytestmark = pytest.mark.long


def expect(locator):
    return need_module("playwright.sync_api").expect(locator)


def touch(page, selector):
    page.wait_for_timeout(550)  # or it would count as the second half of a double click
    page.locator(selector).tap()


def press(page, table, button):
    with page.expect_response("**/press"):
        page.locator(f"[data-button={button}]").tap()
    table("wait 600ms")


def scan(visit, table, **options):
    return visit(f"{table.url}/remote#{table.code()}", phone=True, has_touch=True, **options)


def test_a_new_table_is_set_up_and_1812_is_won(buttonless, visit, look):
    table = buttonless(enrolled=False, link="bridge")
    page = visit(f"{table.url}/remote", phone=True, has_touch=True)
    page.fill("#proof", table.code())
    look(page, "remote-pairing")
    touch(page, "#pair")
    expect(page.locator("#language-en")).to_be_visible()
    look(page, "set-up-language")
    touch(page, "#language-en")
    expect(page.locator("#verdict")).to_contain_text("The Pico answers")
    touch(page, "#next")
    touch(page, "#do-controller")
    expect(page.locator("#panel")).to_contain_text("SH1106")
    touch(page, "#do-controller")
    expect(page.locator("#panel")).to_contain_text("SSD1306")
    look(page, "set-up-display")
    table("fault reader A1 dead; wait 5s")
    touch(page, "#next")
    expect(page.locator("tr", has_text="MISO")).to_contain_text("Pico pin 21")
    page.locator("#wiring").scroll_into_view_if_needed()
    page.wait_for_function("() => document.querySelector('#wiring img').naturalWidth > 0")
    look(page, "set-up-reader-dead")
    table("fault reader A1 ok; wait 5s; tap tag:C1A551C0; wait 1s")
    expect(page.locator("#verdict")).to_have_text("The reader works.")
    touch(page, "#next")
    expect(page.locator("#wanted")).to_have_text("Hold the character token on a reader.")
    look(page, "set-up-tags")
    for name in KITS["tap"].tagged:
        expect(page.locator("#wanted")).to_have_attribute("data-name", name)
        table(f"tap {name}; wait 1s")
    expect(page.locator("#verdict")).to_contain_text("10 of 10")
    touch(page, "#next")
    expect(page.locator("#walk-through")).to_have_attribute("data-step", "cards")
    touch(page, "#next")
    expect(page.locator("#set-pin")).to_be_visible()
    look(page, "set-up-lock")
    touch(page, "#next")

    expect(page.locator("#way-argentina-0")).to_be_visible()
    look(page, "remote-start")
    table("dice 2 4 3 1")
    touch(page, "#way-argentina-0")
    expect(page.locator("#summary")).to_be_visible()
    table("wait 10s", guess("2 4 3 1"))
    expect(page.locator("#summary")).to_contain_text("Turn 1")
    look(page, "remote-playing")
    assert min(page.locator("[data-button=ok]").bounding_box()[side] for side in ("width", "height")) >= 48
    press(page, table, "ok")
    table("wait 1s")
    expect(page.locator("#summary")).to_have_text("You win!")
    look(page, "remote-won")
    expect(page.locator(".ending .reasons li")).to_have_count(4)


def test_the_phone_that_rolls_is_the_authors_and_a_readers_is_not(buttonless, visit, look):
    table = buttonless()
    page = scan(visit, table)
    touch(page, "#language-es")
    expect(page.locator("#walk-through h2")).to_have_text("La pantallita")
    look(page, "set-up-display-es")
    for step in ("reader", "tags", "cards", "lock"):
        touch(page, "#next")
        expect(page.locator("#walk-through")).to_have_attribute("data-step", step)
    touch(page, "#next")
    touch(page, "#more summary")
    touch(page, "#invite")
    eventually(table.code)
    reader = scan(visit, table)
    touch(reader, "#way-argentina-1")
    expect(page.locator("#take-author")).to_be_visible()
    table("dice 2 4 3 1")
    for button in ("die1", "die2", "die3", "die4", "ok"):
        press(page, table, button)
    touch(page, "#lift")
    touch(page, "#reveal")
    expect(page.locator(".secret-cards .named .piece")).to_have_text(["2", "4", "3", "1"])
    look(page, "remote-author-es")
    expect(reader.locator(".own-seat summary")).to_have_text("Autor: ¿se perdió el teléfono?")
    expect(reader.locator("#lift")).to_have_count(0)
    for card in range(4):
        touch(page, f".held >> nth={card}")
    touch(page, ".steps button.main")
    expect(page.locator(".secret-cards")).to_have_count(0)
    table(guess("2 4 3 1"))
    press(reader, table, "ok")
    assert table("wait 1s")["phase"] == "won"


def test_a_long_press_opens_the_menu_and_the_pin_is_typed_on_the_phone(buttonless, visit, look):
    table = buttonless()
    table.owner().post("invite")
    set_pin(table.table.state_dir, "1812")
    page = scan(visit, table)
    touch(page, "#way-civil-war-0")
    expect(page.locator("#menu")).to_be_visible()
    look(page, "remote-civil-war")
    with page.expect_response("**/press"):
        page.locator("[data-button=back]").click(delay=800)
    table("wait 2s")
    table.served.choose("Settings")
    page.fill("#pin", "1812")
    look(page, "remote-pin")
    touch(page, "#unlock")
    expect(page.locator(".oled")).to_have_attribute("aria-label", re.compile("Settings"))
    touch(page, "#more summary")
    touch(page, "#teacher")
    expect(page.get_by_text("Play now")).to_be_visible()
    expect(page.locator("header #to-buttons")).to_be_visible()
    table("wait 121s")
    expect(page.get_by_text("This page is locked.")).to_be_visible()
    look(page, "remote-teacher-locked")
    touch(page, "#to-buttons")
    expect(page.locator("#more")).to_be_visible()


def test_the_pins_form_opens_where_it_can_be_seen(buttonless, visit):
    table = buttonless()
    table.owner().post("invite")
    set_pin(table.table.state_dir, "1812")
    page = scan(visit, table)
    touch(page, "#more summary")
    touch(page, "#teacher")
    expect(page.locator("#pin")).to_be_focused()
    field, buttons = (page.locator(part).bounding_box() for part in ("#pin", ".console"))
    assert 0 < field["y"] < buttons["y"] - field["height"]


def test_the_page_shows_the_way_to_the_authors_seat_and_follows_the_votes(buttonless, visit, look):
    table = buttonless()
    owner = table.owner()
    owner.post("invite")
    page = scan(visit, table)
    touch(page, "#way-argentina-1")
    expect(page.locator("#take-author")).to_be_visible()
    table("dice 2 4 3 1; tap button:die1; wait 1s")
    owner.press("die2", "die3", "die4", "ok")
    touch(page, ".way-back summary")
    expect(page.get_by_text("keep a die's card on the reader")).to_be_visible()
    look(page, "remote-way-back")

    def show_the_code():
        owner.post("menu")
        owner.choose("Author's phone")
        table("tap button:hold; wait 1s; tap button:die1; wait 6s")
        return table.code()

    page.request.post(f"{table.url}/api/author/pair", data={"code": show_the_code()})
    table("wait 10s")
    expect(page.locator("#lift")).to_be_visible()
    owner.post("/api/author/pair", code=show_the_code())
    table("wait 10s")
    expect(page.locator("#lift")).to_have_count(0)

    owner.post("/api/author/move", move="clues 1 2 3 4")
    table("join ana", *(f"seat ana vote {place}" for place in ("A2", "B4", "C3", "D1")))
    expect(page.locator("#move-follow")).to_be_visible()
    look(page, "remote-votes")
    touch(page, "#move-follow")
    expect(page.locator("#summary")).to_have_text("You win!")


def test_the_page_tells_android_what_to_do_on_the_hotspot(buttonless, network, visit):
    network.address = "10.42.0.1"
    page = visit(f"{buttonless().url}/remote", phone=True, locale="es-AR")
    expect(page.locator("form")).to_contain_text("En Android, apagá los datos móviles")
