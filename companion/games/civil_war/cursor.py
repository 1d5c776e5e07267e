"""Steps through the legal moves: first where to, then where from."""

from collections.abc import Sequence

from companion.games.civil_war.rules import Move


class Cursor:
    def __init__(self, moves: Sequence[Move]) -> None:
        self._moves = moves
        self._target: Move | None = None
        self._index = 0

    def choices(self) -> list[Move]:
        if self._target:
            return [move for move in self._moves if _target_of(move) == self._target]
        return list(dict.fromkeys(map(_target_of, self._moves)))

    @property
    def current(self) -> Move:
        return self.choices()[self._index]

    def step(self, by: int) -> None:
        self._index = (self._index + by) % len(self.choices())

    def choose(self) -> Move | None:
        """The move, once it is whole."""
        current = self.current
        if current in self._moves:
            return current
        self._target, self._index = current, 0
        return None

    def go_back(self) -> bool:
        """False if there is no half-made choice to leave."""
        target, self._target = self._target, None
        if target:
            self._index = self.choices().index(target)
        return target is not None


def _target_of(move: Move) -> Move:
    return Move(move.verb, move.spaces[-1:])
