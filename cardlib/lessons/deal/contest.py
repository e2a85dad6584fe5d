"""The deal has no contest, so this format is ours: a hand a line in, and two lines a hand out."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import islice

from cardlib._engine.input.errors import InputError
from cardlib._engine.input.text import WORD
from cardlib._engine.input.values import MAX_VALUES
from cardlib._engine.puzzles.contest import Contest, Layout, Mistake
from cardlib.cards import card_text
from cardlib.problems.deal import Code, Hand, best_run, codes_in, follows, read, sort_hand, write

ACE = 12
SCANS = (0, 1, 2, 3), (2, 1, 0, 3), (3, 0, 1, 2)  # the suits by code, rising and falling
TIES = (-1, -1), (1, 1), (1, -1)  # whether a tie goes to the higher code of suit, and of rank


def runs(hand: Iterable[Code]) -> list[Hand]:
    """The runs that cannot be made longer, in code order."""
    found: list[Hand] = []
    for card in sorted(hand):
        found.append((*found.pop(), card) if found and follows(card, found[-1][-1]) else (card,))
    return found


def loses_the_ace(hand: Hand) -> Hand | None:
    return best_run(card for run in runs(hand) if run[-1] % 13 != ACE for card in run) or None


def leaks(suits: tuple[int, ...], hand: Hand) -> Hand | None:
    """The longest stretch of the deck, if it is alone in that, or if no ace is in the way."""
    stretches: list[Hand] = [()]
    for card in (13 * suit + rank for suit in suits for rank in range(13)):
        stretches.append((*stretches.pop(), card) if card in hand else ())
    best, *others = sorted(stretches, key=len, reverse=True)
    clear = best[-1] % 13 != ACE and all(len(other) < len(best) for other in others)
    return best if clear else None


def by_code(suit: int, rank: int, hand: Hand) -> Hand:
    return max(runs(hand), key=lambda run: (len(run), suit * (run[0] // 13), rank * run[0]))


CODE_ORDER = "breaks ties between runs in the order of the codes, not of the suits"
LEAK = "lets a run go on from an ace into the next suit"

MISTAKES = [
    Mistake("never records a run that ends at the ace", 1, "Tempting ideas", loses_the_ace),
    *(Mistake(LEAK, 1, "Cards as integers", partial(leaks, suits)) for suits in SCANS),
    *(Mistake(CODE_ORDER, 1, "Tempting ideas", partial(by_code, *way)) for way in TIES),
]


def parse(data: str | bytes) -> list[Hand]:
    """One hand on each line."""
    text = card_text(data)
    lines = [m.span() for m in islice(re.finditer(WORD.pattern + ".*", text), MAX_VALUES + 1)]
    if len(lines) > MAX_VALUES:
        raise InputError(f"too many hands: the limit is {MAX_VALUES:,} in a file")
    return [codes_in(WORD.finditer(text, *line)) for line in lines or [(0, 0)]]


CONTEST = Contest(
    parse,
    format=lambda hands: "".join(write(hand) + "\n" for hand in hands),
    printed=lambda hand, run: f"{write(sort_hand(hand))}\n{write(run)}",
    read_line=read,
    fit_one_input=lambda hands: len(hands) <= 100,
    layout=Layout(plain=sort_hand),
    mistakes=MISTAKES,
)
