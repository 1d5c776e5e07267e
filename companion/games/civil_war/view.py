"""Describes a position as plain data, for the pages and for scripts."""

from companion.api import View
from companion.games.civil_war import rules
from companion.games.civil_war.board import CONFEDERACY, SIDE_NAMES, UNION, Board
from companion.games.civil_war.narration import last_move_words
from companion.games.civil_war.reasons import why_it_ended, why_no_move
from companion.games.civil_war.rules import DRAW, State
from companion.games.civil_war.women import woman_at
from companion.games.civil_war.words import ICON_WORDS


def winner_name(state: State) -> str | None:
    if state.winner is None:
        return None
    if state.winner == DRAW:
        return "draw"
    return SIDE_NAMES[state.winner]


def position_of(state: State) -> View:
    names = state.board.names
    return {
        "phase": state.phase,
        "to_move": SIDE_NAMES[state.to_move],
        "die": state.die,
        "board": {
            name: {"side": SIDE_NAMES[UNION if count > 0 else CONFEDERACY], "count": abs(count)}
            for name, count in zip(names, state.counts, strict=True)
            if count
        },
        "stockpile": {name: state.stockpile[side] for side, name in SIDE_NAMES.items()},
        "held": {name: state.held(side) for side, name in SIDE_NAMES.items()},
        "troops": {name: state.troops(side) for side, name in SIDE_NAMES.items()},
        "fight": [names[space] for space in state.fight] if state.fight else None,
        "winner": winner_name(state),
        "won_by": state.won_by,
        "why_ended": None if state.winner is None else why_it_ended(state),
        "why_no_move": why_no_move(state),
        "last_move": last_move_words(state),
        "last_turn": _last_turn_of(state),
    }


def _last_turn_of(state: State) -> View | None:
    turn = state.last_turn
    if turn is None:
        return None
    return {
        "side": SIDE_NAMES[turn.side],
        "die": turn.face,
        "verb": turn.move.verb,
        "spaces": [state.board.names[space] for space in turn.move.spaces],
        "hands": dict(zip(SIDE_NAMES.values(), turn.hands, strict=True)) if turn.hands else None,
        "ties": turn.ties,
        "fight_winner": SIDE_NAMES[turn.fight_winner] if turn.fight_winner else None,
    }


def spaces_of(state: State) -> View:
    board = state.board
    return {board.names[space]: _space_of(board, space) for side in SIDE_NAMES for space in board.home[side]}


def _space_of(board: Board, space: int) -> View:
    icon = board.icons[space]
    return {"side": SIDE_NAMES[board.side_of(space)], "icon": icon, "label": ICON_WORDS[icon]}


def women_of(state: State) -> View:
    """Say which woman each space shows, by her key in the game's facts."""
    women = {name: woman_at(state.board, space) for space, name in enumerate(state.board.names)}
    return {name: woman.key for name, woman in women.items() if woman}


def limits_of(board: Board) -> View:
    """Name the kinds of space that a face may touch, for each face that may not touch them all."""
    return {
        str(face): [ICON_WORDS[icon] for icon in dict.fromkeys(board.icons[at] for at in sorted(spaces))]
        for face, spaces in board.touchable.items()
        if len(spaces) < len(board.names)
    }


def _fighting_to_win(state: State) -> list[str]:
    """List the sides that would win the whole game by winning the present fight."""
    if not state.fight:
        return []
    return [name for side, name in SIDE_NAMES.items() if rules.settle_fight(state, side).winner == side]


def view_of(state: State) -> View:
    return position_of(state) | {
        "legal": rules.legal(state),
        "spaces": spaces_of(state),
        "women": women_of(state),
        "limits": limits_of(state.board),
        "fighting_to_win": _fighting_to_win(state),
    }
