"""Playing cards, and reading a typed hand."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from cardlib._engine.input.errors import InputError, quote
from cardlib._engine.input.text import WORD, clean, error_at, skip_caption
from cardlib._engine.input.values import items

__all__ = ["DECK"]

Card = str  # a rank and a suit: "TH" is the ten of hearts

RANKS = "23456789TJQKA"
SUITS = "HDCS"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

SUIT_NAMES = {
    name: suit
    for suit, names in {
        "S": "S s ♠ ♤ 黑桃",
        "H": "H h ♥ ♡ ❤ 红心 红桃",
        "D": "D d ♦ ♢ 方块 方片",
        "C": "C c ♣ ♧ 梅花",
    }.items()
    for name in names.split()
}

JOKER_NAMES = {
    **dict.fromkeys(["B", "b", "w", "x", "小王"], "B"),
    **dict.fromkeys(["R", "r", "W", "X", "大王"], "R"),
}
PIECE = (
    f"(?P<joker>(?i:joker)|{'|'.join(JOKER_NAMES)})"
    f"|(?P<rank>10|[2-9TJQKAtjqka])|(?P<suit>{'|'.join(SUIT_NAMES)})|(?P<other>.)"
)
LONGEST_WORD = 400  # a whole deck with no spaces is shorter than this
ANY_JOKER = "*"  # the word "joker": whichever of the two is still free


@lru_cache(maxsize=256)
def spell(word: str) -> tuple[str, ...] | None:
    """The cards that one word spells, each a rank with or without a suit; None if it is not cards.

    Jokers are B, R and ANY_JOKER. The word's first suit settles whether suits come before
    their ranks or after them.
    """
    if len(word) > LONGEST_WORD:
        return None
    cards: list[str] = []
    waiting, suit_first = "", None
    for piece in re.finditer(PIECE, word.strip("'")):
        if piece["rank"]:
            cards.append(piece[0].upper().replace("10", "T") + waiting)
            waiting = ""
        elif piece["other"] or waiting:
            return None
        elif piece["joker"]:
            cards.append(JOKER_NAMES.get(piece[0], ANY_JOKER))
        else:
            follows_rank = bool(cards) and cards[-1] in list(RANKS)
            suit_first = not follows_rank if suit_first is None else suit_first
            if suit_first:
                waiting = SUIT_NAMES[piece[0]]
            elif follows_rank:
                cards[-1] += SUIT_NAMES[piece[0]]
            else:
                return None
    return None if waiting or not cards else tuple(cards)


def two_readings(word: re.Match[str], one: str, other: str) -> InputError:
    """An error that shows both, each with a way to write it."""
    return error_at(word, f"{quote(word[0])} has two readings. {one}. {other}.")


def unhyphenated(word: re.Match[str]) -> str:
    """'2h-2s' is two cards. But '3h-7h' may be a whole run."""
    parts = word[0].split("-", len(DECK) + 2)
    cards = [card for part in parts for card in spell(part) or ["?"]] if len(parts) > 1 else []
    if len(cards) != len(parts) or not all(len(card) == 2 or card in "BR*" for card in cards):
        return word[0]
    if len(cards) == 2 and cards[0][1:] == cards[1][1:] != "":
        low, high = sorted(RANKS.index(card[0]) for card in cards)
        if high - low > 1:
            run = " ".join(rank + cards[0][1] for rank in RANKS[low : high + 1])
            one = f"For two cards, write '{' '.join(cards)}'"
            raise two_readings(word, one, f"For the whole run, write '{run}'")
    return " ".join(parts)


def card_text(cards: str | bytes | Iterable[str], suits: bool = True) -> str:
    """A typed hand, or a list of card names, as clean text. Say if its cards need no suits."""

    def is_card(word: str) -> bool:
        return any(len(card) == 2 or not suits for card in spell(word) or [])

    if isinstance(cards, str | bytes):
        text = clean(cards)
        return skip_caption(WORD.sub(unhyphenated, text) if "-" in text else text, is_card)
    names = items(cards, "cards", 54)
    for name in names:
        if not isinstance(name, str) or not WORD.search(name):
            raise InputError(f"expected a card such as 'TH', found {quote(name)}")
    return clean(" ".join(names))


def suited(word: re.Match[str], seen: set[Card]) -> Iterator[Card]:
    """The cards of the 52-card deck that a word spells. They join those already seen."""
    for card in spell(word[0]) or [""]:
        if len(card) != 2:
            expected = "a rank (2 to 10, J, Q, K or A) joined to a suit (C, D, H or S)"
            raise error_at(
                word, f"unknown card {quote(word[0])}: expected {expected}, such as 'QH'"
            )
        if card in seen:
            raise error_at(word, f"the card {quote(word[0])} is dealt twice ({card})")
        seen.add(card)
        yield card


def read_cards(words: Iterable[re.Match[str]], seen: set[Card]) -> tuple[Card, ...]:
    """The different cards that some words spell."""
    return tuple(card for word in words for card in suited(word, seen))
