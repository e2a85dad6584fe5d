"""Test hands for High Card Wins."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from random import Random

from cardlib._engine.input.numbers import write_numbers
from cardlib._engine.puzzles.picks import Offer, swapping
from cardlib._engine.puzzles.puzzle import Puzzle, one_fewer
from cardlib.problems.highcard import EVERY_PAIRING, LADDER, Cards, State, alice_cards, read, solve

MOST = 50_000


def planted_owners(n: int, rng: Random) -> list[bool]:
    """For 2n cards from low to high, whether each is theirs: in blocks, so no winner is spare."""
    owners: list[bool] = []
    longest, wins = rng.choice([1, 2, 4, n]), rng.choice([0.3, 0.7, 1])
    while len(owners) < 2 * n:
        k, theirs_first = rng.randint(1, min(longest, n - len(owners) // 2)), rng.random() < wins
        block = [theirs_first] * k + [not theirs_first] * k
        at = rng.choice([len(owners), rng.randint(0, len(owners))])
        owners[at:at] = block
    return owners


def most_wins(state: tuple[Sequence[int], Sequence[int]]) -> int:
    """How many of their cards our sorted hand can beat."""
    theirs, wins = sorted(state[0]), 0
    for card in state[1]:
        wins += card > theirs[wins]
    return wins


def hard() -> Iterator[Iterable[int]]:
    """Bob holds the bottom, the top, the middle or every other card, rising or falling."""
    for n in (2, 5, 100, MOST):
        for low, step in ((1, 1), (n + 1, 1), (n // 2 + 1, 1), (1, 2), (2, 2)):
            cards = range(low, low + n * step, step)
            yield cards if low % 2 else reversed(cards)


def shrink(bob: Cards) -> Iterator[Cards]:
    """Take as many cards from Alice as from Bob, and number the rest afresh."""
    alice = alice_cards(bob)
    for his in one_fewer(bob):
        n, gone = len(his), len(bob) - len(his)
        for start in range(n + 1) if n <= 30 else (0, n // 2, n):
            kept = sorted([*his, *alice[:start], *alice[start + gone :]])
            renumbered = {card: i for i, card in enumerate(kept, start=1)}
            yield tuple(renumbered[card] for card in his)


def dealt(n: int, rng: Random) -> Cards:
    """Bob's half of a shuffled deck."""
    return tuple(rng.sample(range(1, 2 * n + 1), n))


def planted(rng: Random) -> Cards:
    """A deal in which Alice has no card to spare. Bob plays up, down or in any order."""
    owners = planted_owners(rng.randint(5, rng.choice([7, 12, 26])), rng)
    bob = [card for card, his in enumerate(owners, start=1) if his]
    return tuple(rng.choice([bob, bob[::-1], *[rng.sample(bob, len(bob))] * 3]))


def best_moves(state: State) -> list[int]:
    """Her lowest winner, or else her lowest card."""
    bob, alice = state
    return [next((card for card in alice if card > bob[0]), alice[0])] if bob else []


def picker(bob: Cards, waiting: str | None) -> Offer:
    """Swap any two cards."""
    return swapping({"Bob": bob, "Alice": alice_cards(bob)}, waiting, lambda rows: rows[0])


PUZZLE = Puzzle(
    "highcard",
    LADDER,
    random=dealt,
    read=read,
    write=write_numbers,
    rows=lambda bob: [("Bob", bob), ("Alice", alice_cards(bob))],
    solve=solve,
    shrink=shrink,
    size=len,
    limit=MOST,
    every=lambda n: permutations(range(1, 2 * n + 1), n),
    hard=lambda: map(tuple, hard()),
    planted=planted,
    rule_rung=EVERY_PAIRING,
    search_size=6,
    move_cards=lambda card: [card],
    best_from=most_wins,
    best_moves=best_moves,
    picker=picker,
)
