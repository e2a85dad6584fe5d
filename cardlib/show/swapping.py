"""Watch a swap take a plan, step by step, to the plan of the rung."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

import ipywidgets as ui

from cardlib._engine.catalogue import AnyPuzzle
from cardlib._engine.checking.finder import Finder
from cardlib._engine.checking.optima import TooBig
from cardlib._engine.checking.plans import Plan, frozen, number
from cardlib._engine.checking.reference import Impossible
from cardlib._engine.drawing.results import plans_view, shown_drawing
from cardlib._engine.drawing.shapes import Drawing, live, stack, words
from cardlib._engine.drawing.style import BLUE, GREY, PAPER, WIDTH
from cardlib._engine.input.errors import InputError
from cardlib._engine.report import UNANSWERED, Failure, Report
from cardlib._engine.rows import Played, Row
from cardlib._engine.wording import Function
from cardlib.check.exchange import CHANGES, Exchange
from cardlib.problem import Instance, fresh
from cardlib.search import Rung
from cardlib.search.rung import Move, State
from cardlib.show.boards import Stepper

MOST_SWAPS, LARGEST = 60, 12
PLANS = {"the first": 0, "another": 1, "a third": 2, "a fourth": 3}  # each with its seed


class Frame(NamedTuple):
    news: str
    cards: Sequence[Row] = ()
    plans: Sequence[Played] = ()
    trail: Sequence[float] = ()  # the score at first, and after each swap
    failure: Report | None = None


def trail_view(trail: Sequence[float]) -> Drawing:
    """The score after each swap, as a line."""
    drawing = Drawing(WIDTH, 76).text(0, 60, "score", colour=GREY)
    rise = min(18, 44 / ((max(trail) - min(trail)) or 1))
    across = min(62, (WIDTH - 110) / len(trail))
    points = [(84 + across * i, 60 - float(rise * (s - min(trail)))) for i, s in enumerate(trail)]
    drawing.line(*points, stroke=BLUE, weight=3)
    for i, ((x, y), score) in enumerate(zip(points, trail)):
        if across > 40 or i in (0, len(trail) - 1):
            drawing.box(x - 20, y - 13, 40, 26, 13, fill=PAPER, stroke=BLUE, weight=2)
            drawing.text(x, y, number(score), 15, anchor="middle", bold=True)
    return drawing


def view(frame: Frame) -> Drawing:
    parts = [words(frame.news, 18, bold=True, lines=0 if frame.failure else 2)]
    if frame.failure:
        return stack([*parts, shown_drawing(frame.failure)], 6)
    if frame.trail:
        parts += [plans_view(frame.cards, frame.plans), trail_view(frame.trail)]
    return stack(parts, 6)


def film(exam: Exchange, root: State, plan: Plan) -> Iterator[Frame]:
    """The plan, each swap at the first move that is ruled out, and the plan that is left."""
    plans, cards, state = exam.plans, exam.yours.rows(root), root
    whole, settled = plans.replay(root, plan), 0
    trail = [whole.score]

    def shown(label: str, moves: Plan, picked: Sequence[int] = ()) -> Played:
        return plans.shown(label, plans.replay(root, moves), picked, places=plans.places(root))

    news = live("Press Next, to call the swap at the first move that the rule forbids.")
    yield Frame(news, cards, [shown("plan", plan)], [*trail])
    moves = whole.moves
    while settled < len(moves):
        rest = moves[settled:]
        if exam.starts_well(state, rest):
            state, settled = plans.options(state)[frozen(rest[0])].after, settled + 1
            continue
        if len(trail) > MOST_SWAPS:
            yield Frame(f"Stopped after {MOST_SWAPS} swaps.", cards, [shown("plan", moves)], trail)
            return
        plans.before = moves[:settled]
        new, plans.before = exam.swapped(state, rest).moves, ()
        changed = [settled + i for i in exam.changed(rest, new)]
        before, moves = shown("before", moves, [settled]), moves[:settled] + new
        trail.append(plans.replay(root, moves).score)
        was, now = map(number, trail[-2:])
        change = f"stays {now}" if was == now else f"goes from {was} to {now}"
        news = f"Swap {len(trail) - 1}: move {settled + 1} was ruled out. The score {change}."
        yield Frame(news, cards, [before, shown("after", moves, changed)], [*trail])
    scores = f"This plan scores {number(trail[-1])}, and the first scored {number(trail[0])}."
    news = f"The rule now allows every move. {scores}"
    yield Frame(news, cards, [shown("first", plan), shown("last", moves)], trail)


def watch_swap(
    problem: AnyPuzzle,
    swap: Function,
    hand: Instance,
    plan: Sequence[Move] | None = None,
    rung: Rung | str | None = None,
    *,
    changes: int = CHANGES,
    measure: Function | None = None,
    rule: Function | None = None,
) -> Stepper:
    """A widget that applies a swap to a plan until the rung allows all of it.

    The arguments are those of `check_exchange`. Other hands get random plans.
    """
    menu, opening = ui.Dropdown(options=PLANS, description="Plan"), list[Instance]()

    def frames(instance: Instance) -> list[Frame]:
        exam = Exchange(problem, swap, rung, changes, measure, rule)
        if not opening:
            opening.append(instance)
        root, found = exam.yours.start(fresh(instance)), list[Frame]()
        given = plan is not None and not menu.value and instance == opening[0]

        def play(_: Instance) -> None:
            with suppress(
                TooBig, Impossible
            ):  # a hand may be too large to vet, and still be easy to play
                exam.opening(instance)
            exam.meter.next_case()
            moves = plan if given else exam.plans.random(root, Random(menu.value))
            if moves is None:
                raise InputError("this hand has no plan")
            if (replay := exam.plans.replay(root, moves)).score is None:
                raise InputError(f"the moves given are not a plan. {exam.plans.fault(replay)}")
            for frame in film(exam, root, replay.moves):
                found.append(frame)
                if exam.unanswered():
                    raise Failure(UNANSWERED, "")

        finder = Finder(lambda case: exam.guarded(play, exam.schedule, case))
        failure = exam.run(lambda: finder.attempt(instance))
        if exam.skipped:
            raise InputError("this hand has too many moves: try a smaller one")
        if failure and failure.verdict == UNANSWERED:
            news = "Write your swap above, and run its cell. Then run this cell again."
            found.append(found[0]._replace(news=news))
        elif failure:
            found.append(Frame(f"Swap {len(found)} goes wrong.", failure=failure))
        return found

    return Stepper(problem, hand, frames, view, max_size=LARGEST, menus=[menu])
