"""A real daemon process and real Chromium. Everything is done through the page."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.companion.serving import eventually, fetch, running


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


def test_a_newcomer_plays_argentina_from_the_menu_to_a_win(arrive, look):
    visitor = arrive(viewport={"width": 1280, "height": 760})
    page, advice = visitor.page, visitor.page.locator(".advice")
    expect(advice).to_contain_text("press OK twice")
    look(page, "table-menu")
    visitor.press("ok", "Start")
    visitor.press("ok", "Roles")
    visitor.read_briefing()
    expect(advice).to_contain_text("You are the Author")
    for key in "1234":
        page.keyboard.press(key)
    expect(advice).to_contain_text("seal the code")
    visitor.press("ok", "Turn 1/5")
    assert visitor.lit_pixels(0) > 0 == visitor.lit_pixels(1)

    page.click("button.cover")
    visitor.screen_says(r"(\S \d ){4}", display=1)
    code = re.findall(r"\S (\d) ", page.locator("canvas").nth(1).get_attribute("aria-label"))[:4]
    page.click("button.cover")
    wrong = int(code[3]) % 5 + 1
    page.drag_and_drop("[data-piece=character]", f"[data-place=A{code[0]}]")
    page.click("[data-piece=situation]")
    page.click(f"[data-place=B{code[1]}] button.face")
    page.focus("[data-piece=place]")
    for column in range(1, int(code[2]) + 1):
        page.keyboard.press("ArrowRight")
        expect(page.locator(f"[data-place=C{column}] [data-piece=place]")).to_be_focused()
    page.click(f"[data-place=D{wrong}] button.face")
    expect(advice).to_contain_text("Press OK to check")
    page.wait_for_timeout(500)  # OK is ignored for this long after sealing
    visitor.press("ok", "Right rows: 3 of 4")
    visitor.press("hourglass", r": (5[0-7]|[1-4]\d) ")
    assert visitor.view["secret"] is None
    look(page, "table")

    page.drag_and_drop("[data-piece=food]", f"[data-place=D{code[3]}]")
    visitor.press("ok", "You win!")
    assert visitor.view["secret"] == list(map(int, code))
    expect(advice).to_contain_text("Belgrano")


def test_civil_war_is_played_to_its_end_by_buttons(arrive, look):
    visitor = arrive()
    visitor.press("die2", "2/")
    visitor.press("ok", "Start")
    for row in range(2, 6):
        visitor.press("die2", f" {row}/12")
    visitor.press("die4", "Counters 4")  # a short game
    for row in range(4, 0, -1):
        visitor.press("die1", f" {row}/12")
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
    expect(page.locator("header")).to_contain_text("the tap kit")
    page.get_by_text("Break something").click()
    page.click("#fault")
    expect(page.locator(".workshop")).to_contain_text("Reader pad is not working")
    page.get_by_label("Unplug the Pico").check()
    expect(page.locator(".workshop")).to_contain_text("The link to the Pico is down")
    eventually(lambda: visitor.lit_pixels(0) == 0)
    page.get_by_label("Unplug the Pico").uncheck()
    eventually(lambda: visitor.lit_pixels(0) > 0)
    look(page, "table-phone")
