"""Deal thirteen cards, sort them, and find the best run of one suit."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any

from cardlib._engine.input.errors import InputError
from cardlib._engine.input.text import WORD
from cardlib._engine.input.values import as_counts, items, seeded, whole
from cardlib._engine.rows import Row
from cardlib._engine.wording import count
from cardlib.cards import DECK, RANKS, card_text, read_cards
from cardlib.result import Result, require
from cardlib.search import Rung

__all__ = [
    "LADDER",
    "Run",
    "best_run",
    "deal",
    "follows",
    "name",
    "next_cards",
    "no_gap",
    "read",
    "solve",
    "sort_key",
    "starts_a_run",
    "verify",
    "write",
]

Code = int  # 0..51: code // 13 is the suit, code % 13 the rank (0 is the two, 12 the ace)
Hand = tuple[Code, ...]

SUIT_PLACE = (2, 1, 0, 3)  # codes run hearts, diamonds, clubs, spades; we sort C < D < H < S


def name(code: Code) -> str:
    """The card's rank and suit: 15 is '4D'."""
    return DECK[code]


def names(hand: Iterable[Code]) -> list[str]:
    """The name of each card."""
    return [name(code) for code in hand]


def deal(n: int = 13, seed: int | Random | None = None) -> list[Code]:
    """Deal n cards by shuffling only the first n places of the deck."""
    if not 0 <= n <= 52:
        raise InputError(f"cannot deal {n} cards from a deck of 52")
    rng = seeded(seed)
    deck = list(range(52))
    for i in range(n):
        j = rng.randrange(i, 52)
        deck[i], deck[j] = deck[j], deck[i]
    return deck[:n]


def sort_key(code: Code) -> tuple[int, int]:
    """Suit first, clubs lowest and spades highest; then rank."""
    return SUIT_PLACE[code // 13], code % 13


def sort_hand(hand: Iterable[Code]) -> Hand:
    """The hand from the lowest club to the highest spade."""
    return tuple(sorted(hand, key=sort_key))


def follows(card: Code, before: Code) -> bool:
    """Is the card the next rank up, in the same suit?"""
    return card == before + 1 and card % 13 != 0


def best_run(hand: Iterable[Code]) -> Hand:
    """Scan once, spades first, and keep a run only if it is longer than every run before it."""
    best: Hand = ()
    run: Hand = ()
    for card in sorted(hand, key=lambda code: (-SUIT_PLACE[code // 13], code)):
        run = (*run, card) if run and follows(card, run[-1]) else (card,)
        if len(run) > len(best):
            best = run
    return best


@dataclass(frozen=True, repr=False)
class Run(Result):
    """The length of the best run, the run itself, and the hand as dealt and as sorted."""

    answer: int
    run: Hand
    dealt: Hand
    sorted: Hand

    def headline(self) -> str:
        return f"The best run has {count(self.answer, 'card')}."

    def rows(self) -> list[Row]:
        hands = {"dealt": self.dealt, "sorted": self.sorted, "run": self.run}
        return [(label, names(hand)) for label, hand in hands.items()]

    def witness(self) -> dict[str, Any]:
        return dict(self.rows())

    def judged(self) -> str:
        return f"{write(self.sorted)}\n{write(self.run)}"


def solve(hand: str | Iterable[Code] | Iterable[str]) -> Run:
    """The best run in a hand of 1 to 52 cards: typed, or a list of codes or of names."""
    cards = read(hand)
    run = best_run(cards)
    return Run(len(run), run, cards, sort_hand(cards))


def verify(hand: Any, run: Any) -> int:
    """The length of a run in the hand. Raises ValueError if it is not one."""
    codes = read(run)
    cards = [DECK[code] for code in codes]
    require(set(codes) <= set(read(hand)), "the run holds a card that the hand does not")
    require(len({card[1] for card in cards}) == 1, "a run has one suit")
    require("".join(card[0] for card in cards) in RANKS, "a run's ranks are consecutive")
    return len(cards)


# The ladder. A state is the sorted hand and a window on it; a move adds a card to the window.
# Stopping scores 10 * length + the suit's place, so a longer run wins and then a higher suit.

Window = tuple[Hand, Hand]


def next_cards(state: Window) -> Hand:
    """An empty window may open at any card. An open one can only take the next card."""
    hand, window = state
    if not window:
        return hand
    after = hand.index(window[-1]) + 1
    return hand[after : after + 1]


def merit(state: Window) -> int | None:
    """What the window is worth, if it is a run."""
    _, window = state
    if window and all(follows(card, before) for before, card in pairwise(window)):
        return 10 * len(window) + SUIT_PLACE[window[0] // 13]
    return None


def no_gap(state: Window, card: Code) -> bool:
    """A window grows only by the card that continues it."""
    _, window = state
    return not window or follows(card, window[-1])


def starts_a_run(state: Window, card: Code) -> bool:
    """A window opens only at a card that continues no other."""
    hand, window = state
    return bool(window) or not any(follows(card, before) for before in hand)


EVERY_WINDOW = Rung(
    "every window",
    start=lambda hand: (sort_hand(read(hand)), ()),
    moves=next_cards,
    after=lambda state, card: (state[0], (*state[1], card)),
    points=lambda state, card: 0,
    finish=merit,
    label=name,
    rows=lambda state: [("hand", names(state[0])), ("window", names(state[1]))],
    maximise=True,
)
STOP_AT_A_GAP = EVERY_WINDOW.with_rule("stop at a gap", no_gap)
WHOLE_RUNS = STOP_AT_A_GAP.with_rule("never start inside a run", starts_a_run)
SPADES_FIRST = WHOLE_RUNS.but("spades first", order=lambda card: -SUIT_PLACE[card // 13])
LADDER = (EVERY_WINDOW, STOP_AT_A_GAP, WHOLE_RUNS, SPADES_FIRST)


# Input.


def read(hand: Any) -> Hand:
    """The codes of a hand, in the order given."""
    if not isinstance(hand, str | bytes):
        cards = items(as_counts(hand), "cards", 52)
        hand = [card if isinstance(card, str) else _checked_name(card) for card in cards]
    return codes_in(WORD.finditer(card_text(hand)))


def _checked_name(code: Any) -> str:
    if not 0 <= whole(code) < 52:
        raise InputError(f"unknown card {code}: expected a code from 0 to 51")
    return name(code)


def codes_in(words: Iterable[re.Match[str]]) -> Hand:
    """The hand that some words spell."""
    hand = tuple(map(DECK.index, read_cards(words, set())))
    if not hand:
        raise InputError("the hand is empty: expected 1 to 52 cards, such as 'AH 2S KH'")
    return hand


def write(hand: Iterable[Code]) -> str:
    """The hand as people type it."""
    return " ".join(map(name, hand))
