from companion.text import Words, say
from hardware.problem import Problem


class Objection(Problem):
    """A Problem that a teacher may meet on a page, and so can be told in any language."""

    def __init__(self, what: Words, mend: Words) -> None:
        super().__init__(say(what), say(mend))
        self.words = (what, mend)


def tell(problem: Problem, language: str) -> str:
    words = problem.words if isinstance(problem, Objection) else (problem.what, problem.mend)
    return " ".join(say(part, language) for part in words)
