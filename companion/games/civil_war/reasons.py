"""Says why: why a roll gives no move, why a move is refused, and why the game has ended."""

from companion.api import Refusal, Text, joined
from companion.games.civil_war import _, rules
from companion.games.civil_war.rules import FIGHTING_FACE, PASS, Move, State
from companion.games.civil_war.words import SIDE_WORDS

_VERBS = {1: ("remove",), 2: ("remove",), 3: ("add",), 4: ("add",), 5: ("capture",), 6: ("capture", "fight")}


class IllegalMove(Refusal):
    """A refusal that knows which rule the move would break."""

    def __init__(self, reason: Text) -> None:
        super().__init__("illegal_move")
        self.reason = reason


def refusal_of(state: State, move: str, side: int | None = None) -> Refusal:
    """Explain a move that is known to be illegal. `side` is that of the seat which sent it, if one did."""
    if state.phase == "over":
        return Refusal("game_over")
    if move == "undo":
        return Refusal("no_undo")
    if side == -state.to_move and state.phase != "fight":
        return IllegalMove(_("It is the {side}'s turn.", side=SIDE_WORDS[state.to_move]))
    return IllegalMove(why_refused(state, rules.read(state.board, move)))


def why_it_ended(state: State) -> Text:
    if not state.winner:
        return _("No roll would give either side a move.")
    winner = SIDE_WORDS[state.winner]
    loser = SIDE_WORDS[-state.winner]
    if state.won_by == "spaces":
        return _("The {winner} holds three of the {loser}'s spaces.", winner=winner, loser=loser)
    if state.last_turn and state.last_turn.is_won_by_defender:
        return _("The {loser} attacked with its last troop, and lost it.", loser=loser)
    return _("The {winner} took the last counter on the {loser}'s troop spaces.", winner=winner, loser=loser)


def why_no_move(state: State) -> Text | None:
    """Say why the roll allows only a pass. Return None at any other time."""
    if rules.offered(state) != [PASS]:
        return None
    assert state.die
    side = state.to_move
    if state.die <= 2:
        return _why_none_to_remove(state)
    if state.die <= 4:
        return _why_none_to_add(state)
    if not _has_counter_at_home(state, side):
        return _("The {side} has no counter left on its own side to move.", side=SIDE_WORDS[side])
    no_gap = _("The {side}'s side has no empty space to capture.", side=SIDE_WORDS[-side])
    if state.die != FIGHTING_FACE:
        return no_gap
    if state.troops(side):
        return joined([no_gap, _("There is nobody to attack.")])
    return joined([no_gap, _("The {side} has no troop to attack with.", side=SIDE_WORDS[side])])


def why_refused(state: State, attempt: Move | None) -> Text:
    """Name the rule that an attempt breaks. With no attempt to go by, say what has to be done now."""
    if state.phase == "fight":
        return _("Settle the fight first.")
    if not state.die:
        return _("Roll the die first.")
    if hindrance := why_no_move(state):
        return hindrance
    if attempt and attempt.spaces and attempt.verb in _VERBS[state.die]:
        return _why_not_those_spaces(state, attempt) or _what_the_roll_allows(state.die)
    return _what_the_roll_allows(state.die)


def attempt_at(state: State, spaces: tuple[int, ...]) -> Move | None:
    """Guess which move someone meant by pointing at those spaces. Return None before the roll."""
    if not state.die:
        return None
    is_onto_enemy = state.counts[spaces[-1]] * state.to_move < 0
    verbs = _VERBS[state.die]
    return Move("fight" if "fight" in verbs and is_onto_enemy else verbs[0], spaces)


def _what_the_roll_allows(face: int) -> Text:
    if face <= 2:
        return _("A {face} removes an enemy counter from the enemy's side.", face=face)
    if face <= 4:
        return _("A {face} adds a counter to an empty space on your own side.", face=face)
    if face == FIGHTING_FACE:
        return _("A 6 moves your counter to an empty enemy space, or attacks with a troop.")
    return _("A 5 moves your counter to an empty enemy space.")


def _why_not_those_spaces(state: State, attempt: Move) -> Text | None:
    """Return None unless a finer rule is broken than the one that the roll gives."""
    assert state.die
    board = state.board
    side = state.to_move
    for space in attempt.spaces:
        if state.counts[space] * board.side_of(space) < 0:
            return _("{space} has been captured, and its counter stays there.", space=board.names[space])
    if attempt.verb == "fight" and len(attempt.spaces) == 2 and attempt.spaces[0] not in board.troops[side]:
        return _("Only a counter on one of your troop spaces can attack.")
    target = attempt.spaces[-1]
    if state.die in board.touchable and target not in board.touchable[state.die]:
        return _("On this board, a {face} cannot touch {space}.", face=state.die, space=board.names[target])
    return None


def _why_none_to_remove(state: State) -> Text:
    enemy = -state.to_move
    if _has_counter_at_home(state, enemy):
        return _("On this board, a {face} cannot touch any of the enemy's counters.", face=state.die)
    return _("The {side} has no counter left on its own side to remove.", side=SIDE_WORDS[enemy])


def _why_none_to_add(state: State) -> Text:
    side = state.to_move
    if not state.stockpile[side]:
        return _("The {side}'s stockpile is empty.", side=SIDE_WORDS[side])
    has_gap = any(state.counts[space] == 0 for space in state.board.home[side])
    if has_gap or (state.stacking and _has_counter_at_home(state, side)):
        return _("On this board, a {face} cannot touch any space that has room.", face=state.die)
    return _("The {side} has no empty space to add a counter to.", side=SIDE_WORDS[side])


def _has_counter_at_home(state: State, side: int) -> bool:
    return any(state.counts[space] * side > 0 for space in state.board.home[side])
