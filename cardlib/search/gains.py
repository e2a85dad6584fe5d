"""With no bound, a search that stops early relies on this: no move can improve a score."""

from itertools import islice

from cardlib._engine.input.errors import quote
from cardlib.search.rung import Move, PuzzleError, Rung, State, hashable, rule_against

LOOK_AHEAD = 10_000  # moves from the root that are tested, since the search may stop before them


def without_gains(rung: Rung, root: State) -> Rung:
    """The same rung, which raises PuzzleError at any gain. It first looks for one."""

    def refusal(cause: str) -> PuzzleError:
        return PuzzleError(
            f"'{rung.name}' needs a bound for the strategy '{rung.strategy}': {cause}. With gains "
            "to come, a node that looks worse may end better, so the search cannot tell when to "
            "stop. Give a `bound` on what the rest can add, or search depth first."
        )

    def points(state: State, move: Move) -> int:
        if (added := rung.points(state, move)) < 0:
            raise refusal(f"the move {quote(move)} from {quote(state)} adds {added}")
        return added

    def finish(state: State) -> int | None:
        if (added := rung.finish(state)) is not None and added < 0:
            raise refusal(f"stopping at {quote(state)} adds {added}")
        return added

    if rung.maximise:
        raise refusal("high scores win, so moves can gain")
    guarded = rung.but(rung.name, points=points, finish=finish)
    look_ahead(guarded, root)
    return guarded


def look_ahead(rung: Rung, root: State) -> None:
    """Score the stops and moves of the states that are nearest to the root."""
    states, seen, looks = [root], {hashable(rung, root)}, LOOK_AHEAD
    for state in states:  # which grows as we go
        rung.finish(state)
        for move in islice(rung.moves(state), looks):
            looks -= 1
            if rule_against(rung, state, move) is None:
                rung.points(state, move)
                if (after := hashable(rung, rung.after(state, move))) not in seen:
                    seen.add(after)
                    states.append(after)
        if not looks:
            return
