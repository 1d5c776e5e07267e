"""The computer's choice of move: expectimax over the dice and the fights."""

import random
from collections.abc import Generator

from companion.games.civil_war.board import TROOP
from companion.games.civil_war.rules import FACES, PASS, Move, State, make_move, moves, settle_fight

Thought = Generator[None, None, float]

TURNS_AHEAD = 1
_WIN = 1000.0
_HELD = (0, 130, 340)
_GAPS = (0, 30, 45, 50)
_LOST_POST = 15  # a troop space that the enemy holds can never be refilled
_TROOPS = (-20, -200, -90, -30, 0)  # with none left there is no last troop to lose, and no attack


def think(state: State, chance: random.Random) -> Generator[None, None, Move]:
    """Yields after every small piece of work, so that the table can see to its buttons."""
    assert state.die
    side = state.to_move
    candidates = moves(state, side, state.die)
    chance.shuffle(candidates)  # so that equal moves are not always made on the same space
    best, best_worth = PASS, -2 * _WIN
    for move in _distinct(state, candidates):
        worth = yield from _worth(make_move(state, move), side, TURNS_AHEAD)
        if worth > best_worth:
            best, best_worth = move, worth
    return best


def _worth(state: State, side: int, turns: int) -> Thought:
    if state.winner is not None:
        return _WIN * state.winner * side
    if state.fight:
        won = yield from _worth(settle_fight(state, side), side, turns)
        lost = yield from _worth(settle_fight(state, -side), side, turns)
        return (won + lost) / 2
    if not turns:
        return _standing(state, side) - _standing(state, -side)
    total, mover = 0.0, state.to_move
    for face in FACES:
        worths = []
        for move in _distinct(state, moves(state, mover, face)) or [PASS]:
            worths.append((yield from _worth(make_move(state, move), side, turns - 1)))
        total += max(worths) if mover == side else min(worths)
        yield
    return total / len(FACES)


def _distinct(state: State, candidates: list[Move]) -> list[Move]:
    """Distance does not matter, so one move stands for all between the same kinds of space."""
    icons, counts = state.board.icons, state.counts
    kinds = [(icon == TROOP, abs(count) > 1, count == 0) for icon, count in zip(icons, counts, strict=True)]
    return list({(move.verb, *(kinds[space] for space in move.spaces)): move for move in candidates}.values())


def _standing(state: State, side: int) -> float:
    board, counts = state.board, state.counts
    gaps = sum(counts[space] == 0 for space in board.home[side])
    exposure = _GAPS[min(gaps, len(_GAPS) - 1)] * (1 + state.held(-side))
    lost_posts = sum(counts[space] * side < 0 for space in board.troops[side])
    troops = _TROOPS[min(state.troops(side), len(_TROOPS) - 1)]
    return _HELD[state.held(side)] + troops - exposure - _LOST_POST * lost_posts
