from collections.abc import Iterator

from companion.commands.materials import material_commands
from companion.games.argentina.deck_file import Deck
from companion.games.argentina.game import GAME


def _describe(deck: Deck) -> Iterator[str]:
    for row, names in deck.items():
        yield f"{row}: {len(names)} cards"
        yield from (f"  {name}" for name in names)


command = material_commands(GAME.material, _describe)
