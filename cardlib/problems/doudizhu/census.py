"""How many of the deck's 2^54 hands need each number of plays: the tables of `cardlib census`."""

import csv
from math import comb, prod
from pathlib import Path
from typing import NamedTuple

from cardlib.problems.doudizhu.rules import Hand

__all__ = ["Row", "load", "suitings", "worst_hands"]

FOLDER = Path(__file__).parent
COUNTS, WORST = "census.csv", "worst_hands.csv"


class Row(NamedTuple):
    """So many hands of this many cards need exactly this many plays."""

    cards: int
    plays: int
    hands: int


def load() -> list[Row]:
    """The shipped census, by cards and then by plays. Rows with no hands are left out."""
    return [Row(*map(int, row)) for row in read_rows(FOLDER / COUNTS)]


def worst_hands() -> dict[int, Hand]:
    """For each number of cards, a hand that needs as many plays as any of its size."""
    return {int(cards): hand for cards, _, hand in read_rows(FOLDER / WORST)}


def suitings(hand: Hand) -> int:
    """How many sets of real cards make this hand. B stands for either joker."""
    jokers = hand.count("B") + hand.count("R")
    return comb(2, jokers) * prod(comb(4, hand.count(rank)) for rank in set(hand) - set("BR"))


def read_rows(path: Path) -> list[list[str]]:
    """The rows of a CSV file, below its header."""
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()))[1:]
