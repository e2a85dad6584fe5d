"""A rung: the tree of a puzzle, the ideas that prune it, and the order in which it is walked."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from inspect import signature
from itertools import chain, count
from typing import Any

from cardlib._engine.input.errors import InputError, quote
from cardlib._engine.rows import Row

State = Any  # hashable; what is left to decide
Move = Any
Rule = Callable[[State, Move], bool]  # may this move be tried here?

DEPTH_FIRST, DEEPENING, BEST_FIRST = STRATEGIES = "depth-first", "deepening", "best-first"


class PuzzleError(InputError):
    """The puzzle itself has a mistake: in a rung, or in how its instances are dealt."""

    def _render_traceback_(self) -> list[str]:
        return [f"A mistake in the puzzle: {self}"]  # what a notebook shows


@dataclass(frozen=True, repr=False)
class Rung:
    """One way to search a puzzle: its tree, and the ideas used to prune it.

    name: what pictures and reports call it.
    start(instance): the first state. A state must be hashable, such as a tuple.
    moves(state): the legal moves.
    after(state, move): the next state.
    points(state, move): what the move adds to the score.
    finish(state): what stopping here adds, or None if we may not stop.
    label(move): a move, as text for a picture.
    rows(state): a state, as [(label, cards)] for a picture.
    maximise: True if high scores win.
    rules: {name: rule}. A move is tried only if every rule(state, move) is true.
    order: a sort key for the moves: order(move), or order(state, move).
    bound(state): the best that the rest could possibly add.
    remember: True, to cut a state already reached with as good a score.
    strategy: which node is next: "depth-first", "deepening" or "best-first".
    stop_at_first: True, to end the search at the first solution, when any will do.
    """

    name: str
    start: Callable[[Any], State]
    moves: Callable[[State], Iterable[Move]]
    after: Callable[[State, Move], State]
    points: Callable[[State, Move], int]
    finish: Callable[[State], int | None]
    label: Callable[[Move], str] = str
    rows: Callable[[State], list[Row]] = lambda state: []
    maximise: bool = False
    rules: Mapping[str, Rule] = field(default_factory=dict)
    order: Callable[..., Any] | None = None
    bound: Callable[[State], float] | None = None
    remember: bool = False
    strategy: str = DEPTH_FIRST
    stop_at_first: bool = False

    def __post_init__(self) -> None:
        if self.strategy not in STRATEGIES:
            known = ", ".join(map(repr, STRATEGIES))
            raise PuzzleError(f"unknown strategy {quote(self.strategy)}: expected one of {known}")
        for part in "maximise", "remember", "stop_at_first":
            if callable(getattr(self, part)):
                raise PuzzleError(f"`{part}` of '{self.name}' is True or False, not a function")
        for part in "start", "moves", "after", "points", "finish":
            if (given := getattr(self, part)) is not None and not callable(given):
                raise PuzzleError(
                    f"`{part}` of '{self.name}' must be a function, not {quote(given)}: "
                    "help(Rung) says what it gets and returns"
                )
        if callable(self.rules):
            raise PuzzleError(f"`rules` of '{self.name}' is a dict: add a rule by `with_rule`")

    @cached_property
    def _order_sees_state(self) -> bool:
        """Is a move alone too little for `order`?"""
        try:
            signature(self.order or len).bind("a move")
        except TypeError:
            return True
        except ValueError:  # a built-in function that does not say what it takes
            pass
        return False

    def but(self, name: str, **changes: Any) -> "Rung":
        """The same search with something changed."""
        return replace(self, name=name, **changes)

    def with_rule(self, name: str, rule: Rule) -> "Rung":
        """The same search with one more rule, which names the new rung and replaces a namesake."""
        return self.but(name, rules={**self.rules, name: rule})

    def __repr__(self) -> str:
        return f"<rung: {self.name}>"


def rule_against(rung: Rung, state: State, move: Move) -> str | None:
    """The name of the first rule that forbids a move."""
    for name, rule in rung.rules.items():
        if not rule(state, move):
            return name
    return None


def allowed_moves(
    rung: Rung, state: State, look: Callable[[str | None], object] = lambda rule: None
) -> Iterator[Move]:
    """The moves that pass every rule. `look` hears of each move: the rule against it, or None."""
    for move in rung.moves(state):
        look(rule := rule_against(rung, state, move) if rung.rules else None)
        if rule is None:
            yield move


def sort_key(rung: Rung, state: State) -> Callable[[Move], Any] | None:
    """What puts the moves of a state in order, if anything does."""
    return partial(rung.order, state) if rung.order and rung._order_sees_state else rung.order


def named(rungs: Iterable[Rung]) -> dict[str, Rung]:
    """The rungs under their names. A name that is taken gets a number."""
    found: dict[str, Rung] = {}
    for rung in rungs:
        names = chain([rung.name], (f"{rung.name} ({n})" for n in count(2)))
        found[next(name for name in names if name not in found)] = rung
    return found


def same_game(one: Rung, other: Rung) -> bool:
    """Do two rungs differ only in how they prune and order one tree?"""
    parts = ("start", "moves", "after", "points", "finish", "maximise")
    return all(getattr(one, part) == getattr(other, part) for part in parts)


def unpruned(rung: Rung) -> Rung:
    """The rung's whole tree."""
    return rung.but(
        rung.name, rules={}, bound=None, remember=False, strategy=DEPTH_FIRST, stop_at_first=False
    )


def hashable(rung: Rung, state: State) -> State:
    """The state, which must be fit to be remembered."""
    try:
        hash(state)
    except TypeError as error:
        raise PuzzleError(
            f"the state {quote(state)} of '{rung.name}' is not hashable ({error}). "
            "Build states from tuples, strings and numbers, not from lists, sets or dicts."
        ) from None
    return state


def cycle(rung: Rung, state: State) -> str:
    """What to say of a state that leads back to itself."""
    return (
        f"the moves of '{rung.name}' go round in a cycle: the state {quote(state)} leads back "
        "to itself. Every move must bring the end nearer. If moves can be undone, search with "
        "remember=True, also on rung 0."
    )
