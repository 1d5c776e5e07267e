"""Decides whose story goes with a move, and how long it stays in sight."""

from companion.api import Text, joined
from companion.games.civil_war.rules import State, Turn
from companion.games.civil_war.women import woman_at


def space_reached(turn: Turn | None) -> int | None:
    """Return the space where a move ended. A pass has none, and nor has a fight until it is won."""
    if turn is None or not turn.move.spaces:
        return None
    if turn.move.verb == "fight" and turn.fight_winner is None:
        return None
    return turn.move.spaces[0 if turn.is_won_by_defender else -1]


def story_of_last_move(state: State) -> Text | None:
    space = space_reached(state.last_turn)
    woman = None if space is None else woman_at(state.board, space)
    return joined([woman.name, woman.story], ". ") if woman else None


def spaces_told_of(state: State, computers_side: int | None) -> list[int]:
    """List the spaces whose stories are in sight, the older first.

    The computer answers sooner than a story can be read, so the player's stays until they roll or throw.
    """
    last = state.last_turn
    turns = [last]
    if last and last.side == computers_side and state.phase != "move" and not last.hands:
        turns.insert(0, state.turn_before)
    spaces = dict.fromkeys(map(space_reached, turns))
    return [space for space in spaces if space is not None and woman_at(state.board, space)]
