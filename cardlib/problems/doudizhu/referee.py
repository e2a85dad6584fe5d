"""Judge plays by looking at them. It shares no logic with the code that finds them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from cardlib._engine.input.errors import InputError, quote
from cardlib._engine.input.text import WORD, clean
from cardlib._engine.input.values import items
from cardlib.problems.doudizhu.rules import DECK
from cardlib.problems.doudizhu.typed import read
from cardlib.result import require

KINDS: dict[tuple[int, ...], str] = {  # by how many cards of each rank the play holds
    (1,): "single",
    (2,): "pair",
    (3,): "triple",
    (4,): "bomb",
    (3, 1): "triple with a single",
    (3, 2): "triple with a pair",
    (4, 1, 1): "four with two singles",
    (4, 2): "four with two singles",
    (4, 2, 2): "four with two pairs",
    (4, 4): "four with two pairs",
}
STRAIGHTS = {1: (5, "straight"), 2: (3, "pair straight"), 3: (2, "triple straight")}


def kind(play: Any) -> str | None:
    """The name of the play that these cards make, or None if they make none."""
    held = Counter(read(play))
    counts, ranks = tuple(sorted(held.values(), reverse=True)), "".join(held)
    if ranks == "BR":
        return "rocket"
    if len(set(counts)) == 1 and counts[0] in STRAIGHTS and ranks in "3456789TJQKA":
        shortest, name = STRAIGHTS[counts[0]]
        if len(ranks) >= shortest:
            return name
    return KINDS.get(counts)


def read_plays(plays: Any) -> list[str]:
    """Plays from a list, or from text: between bars if it has any, and otherwise its words."""
    if isinstance(plays, str | bytes):
        text = clean(plays)
        plays = text.split("|") if "|" in text else WORD.findall(text)
        if "|" not in text and len(plays) > 1 and kind(text):
            raise InputError(
                f"{quote(text)} has two readings. For one play, write {quote(''.join(plays))}. "
                f"For {len(plays)} plays, write {quote(' | '.join(plays))}."
            )
    listed = items(plays, "plays", len(DECK))
    return [read([play] if isinstance(play, str) else play) for play in listed]


def verify(hand: Any, plays: Iterable[Any]) -> int:
    """How many plays empty the hand. Raises ValueError if one is illegal, or they do not."""
    played = read_plays(plays)
    for play in played:
        require(kind(play) is not None, f"{play!r} is not a play")
    require(Counter("".join(played)) == Counter(read(hand)), "the plays must use each card once")
    return len(played)
