"""Dou Dizhu hands to experiment on."""

from random import Random

from cardlib._engine.input.errors import InputError
from cardlib._engine.input.values import seeded
from cardlib.problems.doudizhu.rules import DECK, RANKS, Hand, sort_hand


def _rng(n: int, seed: int | Random | None) -> Random:
    if not 0 <= n <= len(DECK):
        raise InputError(f"cannot deal {n} cards from a deck of {len(DECK)}")
    return seeded(seed)


def random_hand(n: int, seed: int | Random | None = None) -> Hand:
    """n cards from a shuffled deck."""
    return sort_hand(_rng(n, seed).sample(DECK, n))


def crowded_hand(n: int, seed: int | Random | None = None) -> Hand:
    """n cards from the jokers and only n // 4 + 1 ranks, so full of triples and fours."""
    rng = _rng(n, seed)
    ranks = rng.sample(RANKS[:13], min(13, n // 4 + 1))
    return sort_hand(rng.sample("".join(ranks) * 4 + "BR", n))
