"""The deck editor's routes."""

import csv
import io

import pytest

from tests.companion.decks import photo
from tests.companion.playing import guess
from tests.companion.serving import fetch


class Editing:
    def __init__(self, table, **begin):
        self.table = table
        self.game = f"{table.url}/api/teacher/games/argentina"
        self.name = fetch(f"{self.game}/editor", "POST", {"title": "Mis bichos"} | begin).json["name"]
        self.url = f"{self.game}/editor/{self.name}"

    def send(self, *edits, asked=None):
        return fetch(self.url, "POST", {"edits": edits, "asked": asked})

    def cards(self):
        return {card["name"]: card for card in self.send().json["cards"]}

    def keep(self, shade):
        return fetch(f"{self.table.url}/api/teacher/pictures/a.png", "POST", photo(shade)).json["image"]

    def play_alone(self):
        presets = fetch(f"{self.game}/options", "POST", {"deck": self.name}).json["games"][0]["presets"]
        assert fetch(f"{self.game}/start", "POST", presets[0]["options"]).status == 200
        return self.table("dice 2 4 3 1; wait 2s")


@pytest.fixture
def animals(serve):
    return Editing(serve(), copy_of=":animals")


def test_an_empty_deck_says_what_it_needs_until_the_computer_can_play_it(serve):
    deck = Editing(serve())
    assert deck.send().json["lacks"][0] == "Row A: add 6 more cards."
    things = "Cats\nThe moon\nDrummer's drum\nA boat\nHoney bees\nZzyzx"
    rows = zip(("character", "situation", "place", "food"), ("Who", "Place", "When", "What"), strict=True)
    for row, name in rows:
        described = deck.send(
            {"do": "name-row", "row": row, "name": name}, {"do": "add-list", "row": row, "lines": things}
        ).json
    assert (described["lacks"], described["computer_plays"]) == ([], False)
    assert "Who (3), Place (3), When (3), What (3)" in described["remarks"][0]
    described = deck.send({"do": "take-suggestions"}, asked={"row": "food", "name": "Cats"}).json
    assert described["computer_plays"] and described["opened"]["keywords"] == ["cat"]
    assert all("cat" in clue["description"].lower() for clue in described["opened"]["best_clues"][:1])
    assert {card["name"] for card in described["cards"] if not card["is_served"]} == {"Zzyzx"}
    view = deck.play_alone()
    assert (view["author"], view["row_names"][1], view["deck_title"]) == ("computer", "Place", "Mis bichos")


def test_play_alone_takes_our_deck_only_when_none_is_chosen(animals):
    animals.name = "none"
    assert all(animals.play_alone()["card_ids"][0])


def test_a_copy_of_our_deck_is_played_by_what_its_pictures_show(serve):
    view = Editing(serve(), copy_of=":1812").play_alone()
    assert (view["author"], len(view["clues"])) == ("computer", 1)


def test_an_endings_gap_outlives_its_rows_name(animals):
    animals.send(
        {"do": "describe", "ending": "[habitat] ___"}, {"do": "name-row", "row": "situation", "name": "Home"}
    )
    assert animals.send().json["sample_ending"] == "the jungle a capybara"


def test_two_decks_with_one_title_are_two_piles_and_a_pdf_is_named_after_its_deck(animals):
    animals.send({"do": "remove", "row": "food", "name": "a fish"})
    namesake = Editing(animals.table, copy_of=":animals")
    piles = fetch(f"{animals.table.url}/api/teacher/tags").json["piles"]
    assert [it["count"] for it in piles if "Mis bichos" in it["label"]] == [23, 24]
    namesake.play_alone()
    pdf = fetch(f"{animals.game}/print.pdf?part=aid")
    assert 'filename="mis-bichos' in pdf.headers["Content-Disposition"]


def test_two_tabs_lose_none_of_each_others_changes(animals):
    whale = {"row": "character", "name": "a whale"}
    animals.send({"do": "add-keywords", "words": "moon"} | whale)
    animals.send({"do": "change", "to": {"note": "Big."}} | whale)
    animals.send({"do": "change", "to": {"name": "Orca"}} | whale)
    late = animals.send({"do": "add", "row": "food", "name": "Krill"}, {"do": "remove"} | whale)
    assert late.status == 400 and "another tab" in late.text
    cards = animals.cards()
    assert (cards["Orca"]["note"], cards["Orca"]["keywords"][-1], "Krill" in cards) == ("Big.", "moon", False)


@pytest.mark.parametrize(
    "edit",
    [
        {"do": "explode"},
        {"do": "add", "row": "character", "name": "A LLAMA"},
        {"do": "add", "row": "fifth", "name": "x"},
        {"do": "add", "row": "food", "name": "x" * 61},
        {"do": "add-list", "row": "food", "lines": "\n".join(map(str, range(200)))},
        {"do": "change", "row": "food", "name": "a fish", "to": {"name": " "}},
        {"do": "name-row", "row": "food", "name": "hábitat"},
        {"do": "name-row", "row": "food", "name": "Pistas"},
        {"do": "name-row", "row": "food", "name": "#story"},
        {"do": "name-row", "row": "food", "name": "..."},
        "remove",
    ],
    ids=lambda edit: str(edit)[:50],
)
def test_a_bad_edit_is_refused_and_changes_nothing(animals, edit):
    before = animals.send().json
    assert animals.send(edit).status == 400
    assert animals.send().json == before


@pytest.mark.parametrize("name", ["gone", "..%2Fpreferences", "1812"])
def test_only_a_deck_on_the_shelf_can_be_opened(animals, name):
    assert "no longer on this table" in fetch(f"{animals.game}/editor/{name}", "POST", {}).text


def test_a_picture_goes_to_the_card_that_it_is_named_after_or_becomes_one(animals):
    for shade, file in enumerate(["Whales.JPG", "IMG_01.jpg", "IMG_01.jpg"]):
        animals.send({"do": "add-picture", "row": "food", "file": file, "image": animals.keep(shade)})
    pictured = {name: card["row"] for name, card in animals.cards().items() if card["url"]}
    assert pictured == {"a whale": "character", "IMG 01": "food", "IMG 01 2": "food"}


def test_another_table_takes_the_zip_whole(animals, serve):
    whale = {"row": "character", "name": "a whale"}
    animals.send({"do": "change", "to": {"image": animals.keep(3), "name": "=Ñandú"}} | whale)
    other = serve()
    added = fetch(
        f"{other.url}/api/teacher/games/argentina/files/bichos.zip",
        "POST",
        fetch(f"{animals.url}/export.zip").content,
    )
    (name,) = added.json["games"][0]["material"]["files"]
    theirs = fetch(f"{other.url}/api/teacher/games/argentina/editor/{name}", "POST", {}).json
    ours = animals.send().json
    (url,) = (card["url"] for card in theirs["cards"] if card["url"])
    assert fetch(other.url + url).status == 200
    for card in (*ours["cards"], *theirs["cards"]):
        card["image"] = card["url"] = bool(card["url"])
    assert theirs == ours


def test_a_game_in_play_and_its_review_keep_their_own_cards(animals):
    before = animals.play_alone()
    edits = [
        {"do": "change", "row": "character", "name": name, "to": {"name": f"New {name}"}}
        for name in before["cards"][0]
    ]
    animals.send(
        *edits,
        {"do": "describe", "title": "Other", "ending": "___!"},
        {"do": "name-row", "row": "food", "name": "Z"},
    )
    assert fetch(f"{animals.game}/files/{animals.name}", "DELETE").status == 200
    code = " ".join(map(str, animals.table.table.table.match.state.dice))
    view = animals.table("powercut", guess(code), "press ok; wait 1s")
    assert (view["cards"], view["row_names"], view["phase"]) == (before["cards"], before["row_names"], "won")
    assert fetch(f"{animals.table.url}/api/review").json["tale"].startswith("One day a")
    exported = fetch(f"{animals.table.url}/api/teacher/history.csv").content.decode("utf-8-sig")
    assert [line["deck"] for line in csv.DictReader(io.StringIO(exported))] == ["Mis bichos"]


def test_a_renamed_card_keeps_its_sticker_and_the_computer_asks_for_clues_by_its_rows(serve):
    deck = Editing(serve(kit="tap", enrolled=False), copy_of=":animals")
    table = deck.table
    piles = fetch(f"{table.url}/api/teacher/tags").json["piles"]
    fetch(f"{table.url}/api/teacher/tags", "POST", {"pile": [it["count"] for it in piles].index(24)})
    taps = [f"tap tag:04AABBCC{number:06X}" for number in range(24)]
    table(*taps)
    deck.send({"do": "change", "row": "character", "name": "a capybara", "to": {"name": "Carpi"}})
    deck.send({"do": "add", "row": "character", "name": "a capybara"})
    view = table(f"game argentina deck={deck.name} cards=tagged level=3 author=computer", *taps)
    assert view["cards"][0][0] == "Carpi"
    assert "beside the Animal." in " ".join(table("press ok; wait 2s")["said"])


def test_cards_that_no_clue_tells_apart_are_named(serve):
    deck = Editing(serve())
    planets = {"do": "add-list", "row": "character", "lines": "Venus, Saturn, Neptune and The moon"}
    remarks = deck.send(planets, {"do": "take-suggestions"}).json["remarks"]
    assert remarks[-1].startswith("No clue can tell these apart: Venus, Saturn, Neptune. ")
    edits = [
        {"do": "add-keywords", "row": "character", "name": name, "words": word}
        for name, word in (("Saturn", "soldier"), ("Neptune", "sea"))
    ]
    assert "apart" not in deck.send(*edits).json["remarks"][-1]


def test_a_picture_that_was_downloaded_twice_still_finds_its_card(serve):
    deck = Editing(serve())
    picture = {"do": "add-picture", "row": "food", "file": "Mars (1).jpg", "image": deck.keep(3)}
    (card,) = deck.send({"do": "add-list", "row": "place", "lines": "Mars"}, picture).json["cards"]
    assert (card["row"], card["image"]) == ("place", picture["image"])


def test_a_backup_is_not_taken_for_the_deck_inside_it(animals):
    backup = fetch(f"{animals.table.url}/api/teacher/backup.zip").content
    refusal = fetch(f"{animals.game}/files/backup.zip", "POST", backup)
    assert refusal.status == 400 and "is a backup" in refusal.text


def test_the_results_name_the_deck_unless_it_is_ours(animals):
    own = animals.name
    for name in (own, "1812"):
        animals.name = name
        animals.play_alone()
        fetch(f"{animals.table.url}/api/teacher/end", "POST", {})
    games = fetch(f"{animals.table.url}/api/teacher/history").json["games"]
    assert [game["file"] for game in games] == ["", own]
