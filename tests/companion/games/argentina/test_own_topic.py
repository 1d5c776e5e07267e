"""A deck about anything: its own rows, keywords and ending, and the computer playing it."""

import json

import pytest

from companion.base.errors import Problem
from companion.games.argentina.deck import About, Card, WholeDeck
from companion.games.argentina.deck_file import parse_deck
from companion.games.argentina.editor import EXAMPLES
from companion.games.argentina.gaps import filled
from companion.games.argentina.keywords import keyword_for, motifs_for, motifs_mentioned, stem_of
from companion.games.argentina.our_cards import FOLDER, author_cards, motif_names
from companion.games.argentina.pasted import deck_from_list
from tests.companion.decks import PLANETS, photo
from tests.companion.playing import CLUES, ROLL_ALL, guess, sealed

ANIMALS = EXAMPLES / "animals.en.csv"
FOUR = ("Animal", "Place", "Food", "Weather")


def free_deck(rows=FOUR, heading="row,name", more=lambda row, number: ""):
    lines = (f"{row},{row} {number}{more(row, number)}" for row in rows for number in range(6))
    return "\n".join([heading, *lines])


def read(text):
    return parse_deck(text.encode(), "deck.csv")


def test_rows_are_a_to_d_in_the_order_in_which_they_appear_unless_they_are_our_four(sobremesa, tmp_path):
    (tmp_path / "deck.csv").write_text(free_deck())
    checked = json.loads(sobremesa("deck", "check", tmp_path / "deck.csv", "--json").output)
    assert {row: names[0] for row, names in checked.items()} == {
        "character": "Animal 0", "situation": "Place 0", "place": "Food 0", "food": "Weather 0",
    }  # fmt: skip
    ours = read(free_deck(("Comidas", "place", "personaje", "situation")))
    assert (ours["food"][0], ours.about.row_names) == ("Comidas 0", ())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PLANETS.replace("place,Io", "plaec,Io"), "line 18: 'plaec' is not a row"),
        (free_deck().replace("Animal,Animal 0", "Aminal,Animal 0"), "line 2: 'Aminal' is not a row"),
        (free_deck(FOUR[:3]), "needs four rows, and this has only 'Animal', 'Place', 'Food'"),
        (free_deck(("A" * 25, *FOUR[1:])), "the row's name is longer than 24"),
        (free_deck().replace("Weather,Weather 5", ""), "too few cards (Weather 5)"),
    ],
    ids=["slip", "first-line", "three", "long", "short"],
)
def test_a_slip_in_a_rows_name_is_caught_on_its_line(text, words):
    with pytest.raises(Problem) as caught:
        read(text)
    assert words in str(caught.value)


@pytest.mark.parametrize("heading", ["keywords", "Palabras", "PALABRAS CLAVE"])
@pytest.mark.parametrize("cell", [',"Water, fish"', ",Water, fish", ",Water; fish;;water"])
def test_keywords_are_read_with_or_without_quotation_marks(heading, cell):
    card = read(free_deck(heading=f"row,name,{heading}", more=lambda *_: cell)).cards[0]
    assert [word.lower() for word in card.keywords] == ["water", "fish"]


def test_a_decks_own_lines_keep_their_commas_and_take_in_no_other_column():
    about = read(free_deck(heading="row,name,checked") + "\n#Mazo,Bichos,yes\n#final,One day, ___ came").about
    assert (about.title, about.ending) == ("Bichos", "One day, ___ came")


def test_everything_comes_back_from_the_stored_form_and_none_of_it_is_a_formula():
    names = ["=1+1", "'=x", "-5 °C", 'a "b", c', "#row", "Name"]
    cards = [Card(row, name, "", "@note", ("+k",), "was") for row in read(PLANETS) for name in names]
    deck = WholeDeck(cards, About("=Title", ("Type", "place", "=R", "Hábitat"), "-___, then", "A, b."))
    stored = deck.as_csv()
    again = parse_deck(stored, "deck.csv")
    assert (again.cards, again.about) == (deck.cards, deck.about)
    assert not any(cell.startswith(b"=") for line in stored.splitlines() for cell in line.split(b","))


@pytest.mark.parametrize(
    ("words", "motif"),
    [
        ("Flowers flower FLORES flor", "flowers"),
        ("fish fishes pez peces Peces", "fish"),
        ("árbol arboles ÁRBOLES trees", "tree"),
        ("butterflies mariposas", "butterfly"),
        ("leaves leaf", "leaves"),
        ("crosses cruces cruz", "cross"),
        ("ñandúes nandu rheas", "rhea"),
        ("sea océanos Mares", "water"),
    ],
)
def test_keywords_match_across_case_accents_plurals_and_languages(words, motif):
    assert all(motif in motifs_for(word) for word in words.split())


def test_every_word_that_the_editor_ticks_is_its_own_motif_and_every_other_word_has_one():
    for language in ("en", "es"):
        assert [it for it in motif_names() if motifs_for(keyword_for(it, language)) != [it]] == []
    others = (FOLDER / "keywords.toml").read_text(encoding="utf-8").splitlines()
    assert {line.split(" =")[0] for line in others if not line.startswith("#")} <= motif_names().keys()


def test_words_that_are_none_of_ours_match_each_other():
    assert stem_of("Los Pingüinos") == stem_of("pinguino") != stem_of("pingo")


def test_a_sentence_suggests_the_things_in_it_and_not_its_little_words():
    mentioned = motifs_mentioned("Se llama hornero: hace tres nidos sobre los árboles, cerca del agua")
    assert {motif for motif in mentioned if motif in motif_names()} == {"bird", "basket", "tree", "water"}


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        ("___ ____ __ ___ ___", "a b c d ___"),
        ("[D], [1] and ___ at ___", "d, a and b at c"),
        ("[weather] [animal] [x] {food}", "d a [x] {food}"),
    ],
)
def test_an_endings_gaps_are_filled(ending, told):
    assert "".join(filled(ending, FOUR, "abcd")) == told


@pytest.mark.parametrize(
    "text",
    [
        "Animal\tPlace\nWhale\tSea\nPuma\t\n",
        "Animal:\n- Whale\n- Puma\n- whale\n\nPlace:\n1. Sea",
        "My list\nAnimal: Whale, Puma, whale.\nPlace:\nSea",
        "Animal\tWhale\nAnimal\tPuma\nPlace\tSea\nPlace\tSea\nAnimal\tPuma",
    ],
)
def test_a_list_is_read_as_people_paste_it(text):
    deck = deck_from_list(text, "WXYZ")
    assert deck.about.row_names == ("Animal", "Place", "Y", "Z")
    assert list(deck.values()) == [["Whale", "Puma"], ["Sea"], [], []]


@pytest.mark.parametrize(
    "block",
    [
        "{row}\n{lines}",
        "{row}\na, b, c, d, e y f",
        "*{row}:*\n{bullets}",
        "{row}\n{bullets}",
        "## {row}\n{lines}",
        "{row}: a, b, c, d, e y f.",
    ],
)
def test_a_rows_name_is_not_taken_for_a_card(block):
    lines, bullets = ("\n".join(f"{mark}{card}" for card in "abcdef") for mark in ("", "• "))
    blocks = [block.format(row=row, lines=lines, bullets=bullets) for row in FOUR]
    for text in ("\n\n".join(blocks), "\n\n".join([f"Animal:\n{lines}", *blocks[1:]])):
        deck = deck_from_list(text, "WXYZ")
        assert (deck.about.row_names, list(deck.values())) == (FOUR, [list("abcdef")] * 4)
    assert deck_from_list("\n\n".join([lines] * 4), "WXYZ").about.row_names == tuple("WXYZ")


def test_a_name_is_fitted_into_the_sentence():
    cards = ["Un robot", "El Sol", "La Luna", "Venus"]
    assert (
        "".join(filled("___ viajó a ___ desde ___. ___", FOUR, cards))
        == "Un robot viajó al Sol desde la Luna. Venus"
    )


def test_a_decks_rows_reach_the_view_the_display_the_voice_and_the_ending(play):
    view = play(sealed(f"deck={ANIMALS} envelopes=rows"), "put situation A1; wait 500ms; press ok")
    assert view["row_names"] == ["Animal", "Habitat", "Weather", "Snack"]
    assert view["notice"]["text"] == "The Habitat token is in the Animal row"
    assert "Habitat" in play.screen()
    assert "Well chosen: Animal, Snack." in play(guess("2 1 1 1"), "press ok")["said"][-1]
    view = play(guess("2 4 3 1"), "press ok; powercut")
    secrets = [row[column - 1] for row, column in zip(view["cards"], view["secret"], strict=True)]
    assert view["tale"] == "One day {} set off for {}, {}, and came home with {}.".format(*secrets)
    assert view["true_story"].startswith("This much is true: Argentina has jungle")


def test_our_rows_are_named_in_the_tables_language(make_table):
    assert make_table(language="es")("game argentina")["row_names"][0] == "personaje"


def test_with_no_ending_the_tale_lists_the_decks_own_rows(play, tmp_path):
    (tmp_path / "free.csv").write_text(free_deck())
    tale = play(sealed(f"deck={tmp_path}/free.csv"), guess("2 4 3 1"), "press ok")["tale"]
    assert tale.startswith("Author, tell the story. Animal: Animal ") and "Who" not in tale


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_computer_plays_the_example_well_in_both_parts(play, language):
    game = f"game argentina deck={EXAMPLES}/animals.{language}.csv author=computer readers=computer; wait 60s"
    views = [play(game) for _game in range(5)]
    assert sum(view["phase"] == "won" for view in views) >= 4
    assert "I chose it for the " in " ".join(views[0]["reasons"][0])


def test_the_computer_deals_and_keeps_secret_only_cards_that_a_clue_serves(play, tmp_path):
    keywords = ["cat", "moon", "drum", "xylophone", "", ""]
    text = free_deck(heading="row,name,keywords", more=lambda _row, number: f",{keywords[number]}")
    (tmp_path / "half.csv").write_text(text)
    for _game in range(6):
        view = play(f"game argentina deck={tmp_path}/half.csv author=computer level=3; wait 2s")
        secrets = [
            row[column - 1] for row, column in zip(view["cards"], play.table.match.state.dice, strict=True)
        ]
        assert {name[-1] for name in secrets} <= set("012")
        view = play(f"game argentina deck={tmp_path}/half.csv readers=computer level=3", ROLL_ALL)
        assert {name[-1] for name in play.view(author=True)["secret_cards"]} <= set("012")


def test_one_keyword_a_card_is_enough_for_the_first_clues_to_mean_something(play, tmp_path):
    things = iter(
        [
            "cat",
            "horse",
            "bee",
            "fish",
            "owl",
            "hen",
            "river",
            "tower",
            "tent",
            "ship",
            "tree",
            "key",
            "night",
            "rain",
            "sun",
            "bell",
            "drum",
            "book",
        ]
        * 2
    )
    (tmp_path / "one.csv").write_text(
        free_deck(heading="row,name,keywords", more=lambda *_: f",{next(things)}")
    )
    game = f"game argentina deck={tmp_path}/one.csv author=computer candid=yes; wait 2s; powercut"
    marks = [mark for _game in range(10) for mark in play(game)["weak"][0]]
    assert sum(marks) <= 2


def test_the_computer_reads_tapped_clues_for_a_decks_tagged_cards(make_table):
    play = make_table(kit="tap")
    play(f"game argentina deck={ANIMALS} cards=tagged readers=computer level=3")
    deal = [f"tap {piece.name}" for piece in play.table.pieces_in_play() if piece.places]
    view = play(*deal, "press ok", ROLL_ALL, "press ok; wait 1s", CLUES, "wait 5s")
    assert "makes me think of" in " ".join(view["guess_reasons"][0])


def test_a_decks_own_author_cards_are_played_by_their_keywords(play, tmp_path):
    words = ["krill", "Pingüinos", "iceberg", "seal", "lichen", "snow"]
    text = free_deck(heading="row,name,image,keywords", more=lambda _row, number: f",,{words[number]}")
    for number in range(36):
        (tmp_path / f"{number}.png").write_bytes(photo(number % 25))
        text += f"\nclue,,{number}.png,{words[number % 6].replace('Pingüinos', 'pinguino')}"
    text += "".join(f"\nclue,Plain {number},0.png," for number in range(160))
    (tmp_path / "ice.csv").write_text(text, encoding="utf-8")
    view = play(f"game argentina deck={tmp_path}/ice.csv author=computer readers=computer; wait 60s")
    assert view["phase"] == "won" and not set(view["clues"][0]) & author_cards().keys()
    assert all(reason.startswith("I chose it for “") for reason in view["reasons"][0])


def four_columns(delimiter):
    lines = [FOUR, *([f"{row} {number}" for row in FOUR] for number in range(6))]
    return [delimiter.join(cells) for cells in lines]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("above", [[], ["My animals", ""]])
def test_four_columns_under_a_teachers_own_names_are_a_deck(delimiter, above):
    lines = four_columns(delimiter)
    deck = read("\n".join([*above, *lines, lines[0], "```"]))
    assert (deck.cards[:2], deck.about.row_names) == (
        [Card("character", "Animal 0"), Card("situation", "Place 0")],
        FOUR,
    )
    assert deck == read(free_deck())


@pytest.mark.parametrize(
    "lines",
    [
        [f"{line},more {number}" for number, line in enumerate(four_columns(","))],
        [f"{line},{number}.png,note {number}" for number, line in enumerate(PLANETS.splitlines()[1:])],
        four_columns(",")[:6],
    ],
    ids=["five-columns", "no-headings", "too-short"],
)
def test_other_tables_are_not_taken_for_four_rows(lines):
    with pytest.raises(Problem, match="Or make just four columns"):
        read("\n".join(lines))


@pytest.mark.parametrize(
    "lines",
    [
        ["My animals\t\t\t", "\t\t\t", *four_columns("\t")],
        ["My animals", *four_columns("\t")],
        ["```tsv", *four_columns("\t"), "```"],
        [f"| {line} |" for line in [*four_columns(" | ")[:1], "---|:--|--:|---", *four_columns(" | ")[1:]]],
    ],
    ids=["sheet", "title", "fence", "markdown"],
)
def test_pasted_columns_lose_no_card_to_a_title_or_to_markdown(lines):
    deck = deck_from_list("\n".join(lines), "WXYZ")
    assert (deck, deck.about.row_names) == (read(free_deck()), FOUR)


def test_a_whale_is_no_fish():
    assert motifs_for("Ballenas") == motifs_for("dolphin") == ["whale"]
