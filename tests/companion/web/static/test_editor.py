"""A teacher makes a deck in a browser, and plays it."""

import re

import pytest
from playwright.sync_api import expect

from tests.companion.decks import photo
from tests.companion.serving import eventually, fetch

pytestmark = pytest.mark.long

LIST = """Animal: Cat, Horse, Bee, Fish, Owl
Place: River, Mountain, Tower, Tent, Ship, Forest
Time: Night, Rain, Storm, Summer, Birthday, Harvest
Food: Bread, Milk, Apple, Corn, Soup, <img src=x>"""


def saved(page):
    expect(page.locator(".saving")).to_have_text("All is saved.")


@pytest.mark.parametrize("phone", [False, True])
def test_from_a_pasted_list_to_a_game(serve, visit, look, phone):
    size = "phone" if phone else "laptop"
    table = serve(virtual_table=True)
    page = visit(f"{table.url}/teacher", phone=phone)
    expect(page.get_by_role("button", name="Play as a class")).to_be_visible()
    look(page, f"teacher-play-{size}")
    page.click("#tab-decks")
    page.get_by_label("Its name").fill("La granja")
    page.get_by_label("If you have a list").fill(LIST)
    look(page, f"teacher-decks-{size}")
    page.get_by_role("button", name="Open the editor").click()
    expect(page.locator(".advice")).to_contain_text("Animal: add 1 more card.")
    page.fill("#add-character", "Tadpole")
    page.keyboard.press("Enter")
    page.click("#suggest")
    expect(page.locator(".unserved")).to_have_text("No clue points to: <img src=x>, Tadpole.")

    page.get_by_role("button", name="Tadpole").click()
    page.fill("#card-name", "Frog")
    page.fill("#card-note", "It swims in a pond.")
    page.get_by_role("button", name="+ water").click()
    page.click("#motif-reeds")
    page.set_input_files("#card-camera", {"name": "image.png", "mimeType": "image/png", "buffer": photo(9)})
    expect(page.locator(".photo img")).to_be_visible()
    expect(page.locator("#card-camera")).to_have_value("")  # so the same file can be chosen again
    expect(page.locator(".chip")).to_have_text(["water", "reeds"])
    expect(page.locator(".best-clues img")).to_have_count(4)
    page.get_by_text("Tick what the clues can show").click()
    look(page, f"editor-card-{size}")
    page.get_by_role("button", name="Close").click()

    page.fill("#ending", "A ___ by the ___, at ___, ate ___.")
    expect(page.locator(".sample")).to_contain_text("A Cat by the River, at Night, ate Bread.")
    page.fill("#story", "Typed just before a reload.")
    page.reload()
    expect(page.locator("#story")).to_have_value("Typed just before a reload.")
    expect(page.get_by_role("button", name="Frog")).to_be_visible()
    look(page, f"editor-{size}")
    page.click("#play-alone")
    expect(page.locator("header")).to_contain_text("La granja")
    eventually(lambda: table("wait 1s")["clues"])
    expect(page.locator(".clue")).to_have_count(4)
    expect(page.locator(".row-title")).to_have_text(["Animal", "Place", "Time", "Food"])
    look(page, f"own-deck-{size}")


def test_what_is_typed_after_the_page_has_locked_itself_is_kept(serve, visit):
    def unlock():
        page.get_by_label("The teacher's PIN").fill("1812")
        page.keyboard.press("Enter")

    table = serve()
    fetch(f"{table.url}/api/teacher/games/argentina/editor", "POST", {"title": "A", "pasted": LIST})
    fetch(f"{table.url}/api/teacher/pin", "POST", {"pin": "1812"})
    page = visit(f"{table.url}/teacher/edit?game=argentina&name=a")
    unlock()
    page.fill("#add-food", "Half a list")
    table("wait 130s")
    page.fill("#story", "Typed too late.")
    unlock()
    expect(page.locator("#story")).to_have_value("Typed too late.")
    expect(page.locator("#add-food")).to_have_value("Half a list")


def test_many_pictures_two_tabs_and_a_card_brought_back(serve, visit):
    table = serve()
    name = fetch(
        f"{table.url}/api/teacher/games/argentina/editor", "POST", {"title": "A", "pasted": LIST}
    ).json["name"]
    first, second = (visit(f"{table.url}/teacher/edit?game=argentina&name={name}") for _tab in range(2))
    files = [
        {"name": f"{number}.png", "mimeType": "image/png", "buffer": photo(number)} for number in range(12)
    ]
    files[3] |= {"name": "notes.txt", "buffer": b"no picture"}
    files[4] |= {"name": "OWLS.png"}
    first.set_input_files("#pictures-food", files)
    second.fill("#name-situation", "Habitat")
    second.get_by_role("button", name="Horse").click()
    second.click("#remove-card")
    expect(second.get_by_role("button", name="Horse")).to_have_count(0)
    second.get_by_role("button", name="Bring it back").click()
    expect(second.get_by_role("button", name="Horse")).to_be_visible()
    expect(first.locator(".outcome")).to_contain_text(
        re.compile("11 of 12. These became new cards: 0, 1, 2, 5,.* notes.txt")
    )
    saved(second)
    first.evaluate("dispatchEvent(new Event('focus'))")
    expect(first.locator("#name-situation")).to_have_value("Habitat")
    expect(first.locator("#row-food .tile img")).to_have_count(10)
    expect(first.locator("#row-character .tile img")).to_have_count(1)
    expect(first.locator("#row-character .tile")).to_have_count(5)


def test_a_page_that_was_left_open_does_not_write_over_a_newer_story(serve, visit):
    table = serve()
    editor = f"{table.url}/api/teacher/games/argentina/editor"
    fetch(editor, "POST", {"title": "A", "pasted": LIST})
    page = visit(f"{table.url}/teacher/edit?game=argentina&name=a")

    def stored_story():
        return fetch(f"{editor}/a", "POST", {"edits": []}).json["story"]

    for draft in ("Once ", "Once  upon"):  # its own changes are no conflict
        page.fill("#story", draft)
        eventually(lambda draft=draft: stored_story().split() == draft.split())
        saved(page)
        expect(page.locator("#story")).to_have_value(draft)
    fetch(f"{editor}/a", "POST", {"edits": [{"do": "describe", "story": "From the phone."}]})
    page.fill("#story", "Once upon a time")
    page.keyboard.press("Tab")
    expect(page.locator(".outcome")).to_contain_text("changed in another tab or on another device")
    expect(page.locator("#story")).to_have_value("Once upon a time")
    page.reload()
    expect(page.locator("#story")).to_have_value("From the phone.")

    page.focus("#story")
    fetch(f"{editor}/a", "POST", {"edits": [{"do": "describe", "story": "Again."}]})
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#story")).to_have_value("Again.")
