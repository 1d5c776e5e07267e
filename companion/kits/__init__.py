"""The three ways of learning where pieces lie. Games cannot tell them apart."""

from companion.kits.grid import Grid
from companion.kits.kit import Kit
from companion.kits.pucks import Pucks
from companion.kits.tap import Tap

KITS: dict[str, Kit] = {kit.name: kit for kit in (Tap(), Pucks(), Grid())}
