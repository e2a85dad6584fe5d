"""Plans: lists of moves that lead, with no pruning, from a state to a place where we may stop."""

from collections.abc import Collection, Hashable, Sequence
from random import Random
from typing import Any, NamedTuple

from cardlib._engine.checking.optima import Line, Tree
from cardlib._engine.puzzles.puzzle import Puzzle
from cardlib._engine.rows import Face, Played, Turn
from cardlib._engine.wording import brief, one_line
from cardlib.problem import Instance
from cardlib.search import Rung
from cardlib.search.rung import Move, State, same_game, unpruned

MOST_PLANS = 150  # from one state; past that they are sampled

Plan = Sequence[Move]


class Option(NamedTuple):
    move: Move
    points: Any
    after: State


class Replay(NamedTuple):
    """What becomes of a list of moves."""

    moves: list[Move]  # all of them, in the order played
    points: list[Any]  # of the legal ones before the first that is not
    score: Any  # None unless it is a plan


def frozen(move: Move) -> Hashable:
    """A move that can be looked up. A learner may write a list for a tuple, or a set."""
    try:
        hash(move)
    except TypeError:
        if isinstance(move, set):
            return frozenset(move)
        return tuple(map(frozen, move)) if isinstance(move, list | tuple) else repr(move)
    return move  # type: ignore[no-any-return]


def whole_tree(puzzle: Puzzle, rung: Rung) -> Rung:
    """The rung with no pruning. It keeps a rule only if all that the rule forbids is a dead end."""
    plain = puzzle.rule_rung
    builds_on_it = same_game(rung, plain) and plain.rules.items() <= rung.rules.items()
    return plain if builds_on_it else unpruned(rung)


def end_of(rung: Rung, root: State, line: Line) -> State:
    """Where a line of play from the root leads."""
    return rung.after(*line[-1]) if line else root


def number(value: Any) -> str:
    """A score, short."""
    return f"{value:.6g}" if isinstance(value, float) else str(value)


class Plans:
    """The plans of one tree: to list, to draw at random, to replay and to show."""

    def __init__(self, puzzle: Puzzle, tree: Tree) -> None:
        self.puzzle, self.tree, self.rung = puzzle, tree, tree.rung
        usual_moves = puzzle.rule_rung.moves == self.rung.moves
        self.any_order = usual_moves and puzzle.any_order
        self.backwards = usual_moves and puzzle.backwards
        self.known: dict[State, dict[Hashable, Option]] = {}
        self.listed: dict[State, list[tuple[Move, ...]] | None] = {}
        self.dead: set[State] = set()
        self.draws = bool(puzzle.draw) and puzzle.ladder[0].after == self.rung.after
        self.instance: Instance = None  # to which the plans that are shown belong
        self.before: Plan = ()  # and the moves that lead to their first state

    def options(self, state: State) -> dict[Hashable, Option]:
        """The legal moves."""
        if (options := self.known.get(state)) is None:
            rung = self.rung
            options = self.known[state] = {
                frozen(move): Option(move, rung.points(state, move), rung.after(state, move))
                for move in self.tree.moves(state)
            }
        return options

    def every(self, state: State) -> list[tuple[Move, ...]] | None:
        """All the plans from a state, unless there are too many."""
        if state not in self.listed:
            plans: list[tuple[Move, ...]] = [] if self.tree.stop(state) is None else [()]
            for move, _, after in self.options(state).values():
                rests = self.every(after)
                if rests is None or len(plans) + len(rests) > MOST_PLANS:
                    self.listed[state] = None
                    return None
                plans += [(move, *rest) for rest in rests]
            self.listed[state] = plans
        return self.listed[state]

    def random(self, state: State, rng: Random) -> tuple[Move, ...] | None:
        """Some plan from a state, if it has one."""
        options = [] if state in self.dead else list(self.options(state).values())
        if self.tree.stop(state) is not None and rng.random() * (len(options) + 1) < 1:
            return ()
        while options:
            self.tree.meter.step()
            move, _, after = options.pop(rng.randrange(len(options)))
            if (rest := self.random(after, rng)) is not None:
                return (move, *rest)
        if self.tree.stop(state) is not None:
            return ()
        self.dead.add(state)
        return None

    def replay(self, state: State, plan: Plan) -> Replay:
        """Play the moves for as long as they are legal."""
        moves, points = list(plan), list[Any]()
        for i in range(len(moves)):
            options = self.options(state)
            if self.any_order:
                j = next((j for j in range(i, len(moves)) if frozen(moves[j]) in options), i)
                moves.insert(i, moves.pop(j))
            if not (option := options.get(frozen(moves[i]))):
                return Replay(moves, points, None)
            moves[i], gain, state = option
            points.append(gain)
        stop = self.tree.stop(state)
        return Replay(moves, points, None if stop is None else sum(points) + stop)

    def fault(self, replay: Replay) -> str:
        """Why some moves are no plan."""
        legal = len(replay.points)
        if legal < len(replay.moves):
            move = brief(replay.moves[legal])
            return f"Move {legal + 1} is {move}, which cannot be made at that point."
        when = f"after move {legal}" if legal else "at once"
        return f"It ends {when}, where we may not stop."

    def face(self, move: Move) -> Sequence[Face] | str:
        """A legal move, as cards if it can be."""
        if self.puzzle.move_cards and self.rung.label == self.puzzle.rule_rung.label:
            return self.puzzle.move_cards(move)
        numbers = list(move) if isinstance(move, tuple) else [move]
        if (
            self.rung.label is str
            and not self.draws
            and numbers
            and all(type(n) is int for n in numbers)
        ):
            return numbers
        return one_line(str(self.rung.label(move))) or "a move"

    def places(self, state: State) -> int:
        """How many cards a state's first row has, for a plan to stand under."""
        rows = self.rung.rows(state)
        return len(rows[0][1]) if rows else 0

    def shown(
        self,
        label: str,
        replay: Replay,
        picked: Collection[int] = (),
        note: str = "",
        places: int = 0,
    ) -> Played:
        """A plan with some moves marked. One that runs backwards starts at the last place."""
        turns = [
            Turn(self.face(move), ("+" if points >= 0 else "") + number(points))
            for move, points in zip(replay.moves, replay.points)
        ]
        turns += [Turn(brief(move)) for move in replay.moves[len(turns) :][:12]]
        turns = [t._replace(mark="picked") if i in picked else t for i, t in enumerate(turns)]
        if self.backwards:
            turns = [Turn("")] * (places - len(turns)) + turns[::-1]
        score = "no plan" if replay.score is None else f"score {number(replay.score)}"
        legal = [*self.before, *replay.moves[: len(replay.points)]]
        drawing = self.puzzle.picture(self.instance, legal) if self.draws else None
        return Played(label, turns, note or score, drawing)

    def score(self, root: State, line: Line) -> Any:
        """Of a line of play from the root; None if it ends where we may not stop."""
        stop = self.tree.stop(end_of(self.rung, root, line))
        return None if stop is None else sum(self.rung.points(*step) for step in line) + stop

    def of_line(self, label: str, root: State, line: Line, picked: Collection[int] = ()) -> Played:
        """A line of play from the root, as it is shown."""
        points = [self.rung.points(*step) for step in line]
        replay = Replay([move for _, move in line], points, self.score(root, line))
        shown = self.shown(label, replay, picked, places=self.places(root))
        if replay.score and not any(points):  # the whole score comes at the end
            return shown._replace(turns=[turn._replace(points="") for turn in shown.turns])
        return shown
