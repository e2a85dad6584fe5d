"""What a solver returns: an answer with its witness, as text or as cards."""

from abc import abstractmethod
from typing import Any

from cardlib._engine.rows import Face, Told


def mark(won: bool) -> Face:
    """What stands under a round that was won, or lost."""
    return "won" if won else "lost"


class Shown(Told):
    """Something that prints as text in a terminal, and is drawn as cards in a notebook."""

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from cardlib._engine.drawing.results import shown_html  # only a notebook pays for this

        return {"text/plain": repr(self), "text/html": shown_html(self)}


class Result(Shown):
    """An optimal answer, and the witness that reaches it."""

    answer: int

    @abstractmethod
    def witness(self) -> dict[str, Any]:
        """The witness, as JSON values."""

    def judged(self) -> str:
        """What the judge expects to see."""
        return str(self.answer)


def require(condition: bool, rule: str) -> None:
    """Reject a witness that breaks a rule."""
    if not condition:
        raise ValueError(f"this breaks a rule: {rule}")
