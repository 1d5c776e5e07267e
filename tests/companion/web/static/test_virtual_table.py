"""A real daemon process and real Chromium. Everything is done through the page."""

import operator
import re
import time
from contextlib import ExitStack
from itertools import product

import pytest
from playwright.sync_api import expect

from companion.games.argentina.our_cards import author_cards, link, reader_cards
from tests.companion.playing import guess, sealed
from tests.companion.serving import eventually, fetch, running
from tools.tutorial import write_tutorial

pytestmark = pytest.mark.long


class Visitor:
    def __init__(self, page, url):
        self.page = page
        self.url = url

    @property
    def view(self):
        return fetch(f"{self.url}/api/view").json

    def screen_says(self, words, display=0):
        expect(self.page.locator("canvas").nth(display)).to_have_attribute("aria-label", re.compile(words))

    def press(self, button, then):
        self.page.click(f"[data-button={button}]")
        self.screen_says(then)

    def press_until_changed(self, button):
        def position():
            return {key: value for key, value in self.view.items() if key not in ("notice", "prompt")}

        before = position()
        self.page.click(f"[data-button={button}]")
        eventually(lambda: position() != before)

    def read_briefing(self):
        self.screen_says(" 1/[0-9]")
        pages = int(re.search(r" 1/(\d+)", self.page.locator("canvas").first.get_attribute("aria-label"))[1])
        for page in range(2, pages + 1):
            self.press("ok", f" {page}/{pages}")
        self.page.click("[data-button=ok]")

    def lit_pixels(self, display):
        count = "it => it.getContext('2d').getImageData(0, 0, 128, 64).data.filter(Boolean).length"
        return self.page.locator("canvas").nth(display).evaluate(count)


@pytest.fixture
def arrive(visit, tmp_path):

    with ExitStack() as held:

        def at(*arguments, **options):
            table = held.enter_context(
                running("run", "--simulate", "--port", 0, "--state-dir", tmp_path, *arguments)
            )
            visitor = Visitor(visit(table.url, **options), table.url)
            visitor.screen_says("1812 Argentina")
            return visitor

        yield at


def test_one_person_wins_by_reading_the_computers_pictures(arrive, look):
    visitor = arrive()
    page = visitor.page
    look(page, "table-welcome")
    page.get_by_text("Play alone").click()
    expect(page.locator(".clue img")).to_have_count(4)
    expect(page.locator("button.cover")).to_have_count(0)
    assert "hand" not in fetch(f"{visitor.url}/api/table/author").json
    page.locator(".clue button").first.click()
    expect(page.locator("dialog img")).to_have_attribute("alt", re.compile(".{30}"))
    page.keyboard.press("Escape")
    while not (view := visitor.view)["over"]:
        code = best_reading(view)
        for row, column in zip("ABCD", code, strict=True):
            page.click(f"[data-place={row}{column}] button.face")
        if view["turn"] == 2:
            look(page, "table")
        page.get_by_text("Check " + " ".join(map(str, code))).click()
        eventually(lambda: (now := visitor.view)["over"] or len(now["clues"]) > view["turn"])
        expect(page.locator(".turns .code")).to_have_count(view["turn"])
    expect(page.locator(".reasons li")).to_have_count(4 * view["turn"])
    expect(page.locator(".ending")).to_contain_text("The true story")
    assert page.evaluate("[...document.images].every((image) => image.complete ? image.naturalWidth : true)")
    look(page, "table-ending")


def best_reading(view):
    """The code that the clues favour most, of those that the envelopes allow."""
    by_id = {card.id: card for card in reader_cards().values()}

    def favour(code):
        cards = [by_id[row[column - 1]] for row, column in zip(view["card_ids"], code, strict=True)]
        return sum(link(author_cards()[turn[row]], cards[row]) for turn in view["clues"] for row in range(4))

    def is_allowed(code):
        return all(sum(map(operator.eq, code, it["code"])) == it["envelopes"] for it in view["guesses"])

    return max(filter(is_allowed, product(range(1, view["columns"] + 1), repeat=4)), key=favour)


def test_two_people_play_with_the_hand_behind_a_cover(arrive, look):
    visitor = arrive()
    page, advice = visitor.page, visitor.page.locator(".advice")
    page.clock.install()
    page.get_by_text("Play together").click()
    page.get_by_text("Roll and seal the code").click()
    page.get_by_text("Choose the clues").click()
    page.click("#reveal")
    expect(page.locator(".hand img")).to_have_count(6)
    code = page.locator(".secret-cards .named .piece").all_inner_texts()
    page.clock.fast_forward(31_000)
    expect(page.locator(".hand")).to_have_count(0)

    page.click("button.cover")
    page.click("#reveal")
    page.get_by_text("Change cards").click()
    page.locator("button.held").first.click()
    page.get_by_text("Discard 1 and draw").click()
    expect(page.get_by_text("Show these four")).to_be_disabled()
    for position in range(4):
        page.locator("button.held").nth(position).click()
    look(page, "table-hand")
    page.get_by_text("Show these four").click()
    expect(page.locator(".clue")).to_have_count(4)
    expect(page.locator(".hand")).to_have_count(0)

    page.drag_and_drop("[data-piece=character]", "[data-place=B1]")
    expect(advice).to_contain_text("The character token is in the situations row")
    page.drag_and_drop("[data-piece=character]", f"[data-place=A{code[0]}]")
    page.click("[data-piece=situation]")
    page.click(f"[data-place=B{code[1]}] button.face")
    page.focus("[data-piece=place]")
    for column in range(1, int(code[2]) + 1):
        page.keyboard.press("ArrowRight")
        expect(page.locator(f"[data-place=C{column}] [data-piece=place]")).to_be_focused()
    page.click(f"[data-place=D{code[3]}] button.face")
    expect(advice).to_contain_text("Say the code aloud")
    visitor.press("ok", "You win!")
    assert (visitor.view["secret"], visitor.view["flag"]) == (list(map(int, code)), "used")


def test_ten_tabs_work_and_time_up_shows_in_each(arrive):
    visitor = arrive()
    start = {"game": "argentina", "preset": {"author": "computer", "hourglass": "1s"}}
    assert fetch(f"{visitor.url}/api/table/start", "POST", start).status == 200
    tabs = [visitor.page, *(visitor.page.context.new_page() for _ in range(9))]
    for tab in tabs[1:]:
        tab.goto(visitor.url)
    expect(tabs[-1].locator(".clue")).to_have_count(4)
    tabs[-1].get_by_text("Break something").click()
    tabs[-1].get_by_label("Put a bus pass there").check()
    tabs[-1].keyboard.press("h")
    for tab in tabs:
        expect(tab.locator(".advice")).to_contain_text("Time is up!")


def test_the_tap_kits_mat_shows_what_would_be_checked(serve, visit):
    table = serve(virtual_table=True, kit="tap")
    table(sealed(), "put character A2; put food B5; lift character")
    page = visit(table.url, phone=True)
    expect(page.locator("[data-place=A2] [data-piece=character]")).to_be_visible()
    assert page.locator("[data-place=D5] [data-piece=food]").bounding_box()["width"] >= 44
    table(sealed())
    expect(page.locator(".tray [data-piece]")).to_have_count(4)


def test_a_stale_click_is_dropped_but_a_button_is_always_let_go(serve):
    table = serve(virtual_table=True)
    table(sealed(), guess("1 1 1 1"))

    def button(down, age_ms):
        click = {"do": "button", "button": "ok", "down": down, "at_ms": time.time() * 1000 - age_ms}
        fetch(f"{table.url}/api/table/hands", "POST", click)
        return len(table("wait 500ms")["guesses"])

    assert [button(True, 10_000), button(False, 10_000), button(True, -60_000), button(False, 10_000)] == [
        0,
        0,
        1,
        1,
    ]
    table(guess("1 1 1 2"))
    assert button(True, -60_000) == 2


def test_civil_war_is_played_to_its_end_by_buttons(arrive, look):
    visitor = arrive()
    visitor.press("die2", "2/")
    visitor.press("ok", "Start")
    for row in range(2, 7):
        visitor.press("die2", f" {row}/13")
    visitor.press("die4", "Counters 4")  # a short game
    for row in range(5, 0, -1):
        visitor.press("die1", f" {row}/13")
    visitor.press("ok", "To win")
    visitor.read_briefing()
    expect(visitor.page.locator(".mat .piece")).to_have_count(8)
    look(visitor.page, "table-civil-war")
    while (view := visitor.view)["phase"] != "over":
        if view["phase"] == "fight":
            visitor.page.click("[data-button=die1]")
        visitor.press_until_changed({"roll": "die1", "move": "ok", "fight": "die2"}[view["phase"]])
    expect(visitor.page.locator(".advice")).to_contain_text(re.compile("wins|draw"))
    expect(visitor.page.locator(".mat .piece")).to_have_count(len(view["board"]))


def test_faults_can_be_injected_and_the_configured_kit_is_shown(arrive, look):
    visitor = arrive("--kit", "tap", "--link", "bridge", phone=True)
    page = visitor.page
    expect(page.locator("aside")).to_contain_text("the tap kit")
    page.get_by_text("Break something").click()
    page.click("#fault")
    expect(page.locator(".workshop")).to_contain_text("Reader pad is not working")
    page.get_by_label("Unplug the Pico").check()
    expect(page.locator(".workshop")).to_contain_text("The link to the Pico is down")
    eventually(lambda: visitor.lit_pixels(0) == 0)
    page.get_by_label("Unplug the Pico").uncheck()
    eventually(lambda: visitor.lit_pixels(0) > 0)
    look(page, "table-phone")


def test_a_game_with_no_page_of_its_own_gets_a_plain_one(arrive, visit, look, tmp_path_factory):
    visitor = arrive("--game-dir", write_tutorial(tmp_path_factory.mktemp("games")))
    page = visitor.page
    page.locator(".way").get_by_text("Treasure").click()
    page.drag_and_drop("[data-piece=ship]", "[data-place=B2]")
    eventually(lambda: visitor.view["pieces"] == {"ship": "B2"})
    page.keyboard.press("o")
    expect(page.locator("[data-place=B2] .label")).to_have_text(re.compile(r"\d"))
    look(page, "table-plug-in")
    teacher = visit(f"{visitor.url}/teacher")
    expect(teacher.locator("#treasure-digs")).to_have_value("4")
    # This is drawn last. Without it, the table could stop while the page still loads the games' scripts.
    expect(teacher.locator("#many-tables")).to_be_attached()


def test_a_new_virtual_table_offers_pictures_on_screen(serve):
    for virtual, offered in ((True, "screen"), (False, "table")):
        table = serve(virtual_table=virtual).table.table
        assert table.offered_options(table.games["argentina"])["pictures"] == offered


def test_the_pairing_code_shows_apart_from_the_secret(serve, visit, look):
    table = serve(virtual_table=True, author_display={"enabled": True})
    table(sealed("pictures=screen"), "hold back 1.2s")
    table.choose("Author's phone")
    page = visit(table.url)
    page.click("button.cover")
    look(page, "table-warning")
    page.click("#reveal")
    code = page.locator(".pairing .code").inner_text()
    look(page, "table-pairing")
    expect(page.locator(".secret, dialog canvas")).to_have_count(0)
    assert fetch(f"{table.url}/api/author/pair", "POST", {"code": code}).status == 200
    table("wait 1s")
    expect(page.locator("dialog")).to_have_count(0)


def test_after_ten_idle_minutes_a_click_works_or_says_why_not(serve, visit):
    table = serve(virtual_table=True)
    table(sealed(), guess("2 4 3 1"), "wait 11m")
    page = visit(table.url, phone=True)
    expect(page.get_by_text("Check 2 4 3 1")).to_be_visible()
    page.click("[data-button=ok]")
    expect(page.locator(".advice")).to_contain_text("was asleep")
    eventually(lambda: table("wait 100ms") and not table.table.shell.asleep)
    assert table("wait 11m")["guesses"] == []
    expect(page.locator("canvas")).to_have_attribute("aria-label", "The table's display: ")
    page.get_by_text("Check 2 4 3 1").click()
    eventually(lambda: table("wait 100ms")["over"])
    expect(page.locator(".ending p").first).to_be_in_viewport()
