"""What a solver returns: an answer with its witness, as text or as cards."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from cardlib._engine.rows import Face, Played, Row, rows_text


def mark(won: bool) -> Face:
    """What stands under a round that was won, or lost."""
    return "won" if won else "lost"


class Shown(ABC):
    """Something that prints as text in a terminal, and is drawn as cards in a notebook."""

    @abstractmethod
    def headline(self) -> str:
        """The news, in a sentence or a few lines."""

    @abstractmethod
    def rows(self) -> list[Row]:
        """The cards that back it up."""

    def played(self) -> Sequence[Played]:
        """Any plans to show under the cards."""
        return ()

    def __repr__(self) -> str:
        return "\n".join([self.headline(), *rows_text(self.rows()), *map(str, self.played())])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from cardlib._engine.drawing.results import (
            shown_html,  # only a notebook pays for this import
        )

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
