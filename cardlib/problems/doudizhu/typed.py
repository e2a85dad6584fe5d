"""Dou Dizhu hands as people type them."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from cardlib._engine.input.errors import InputError, notice, quote
from cardlib._engine.input.text import WORD, error_at
from cardlib._engine.input.values import as_counts, items, whole
from cardlib.cards import ANY_JOKER, card_text, spell
from cardlib.problems.doudizhu.dialects import JUDGE_RANKS, translated
from cardlib.problems.doudizhu.rules import DECK, Hand, sort_hand

TIDY = "3{0,4}4{0,4}5{0,4}6{0,4}7{0,4}8{0,4}9{0,4}T{0,4}J{0,4}Q{0,4}K{0,4}A{0,4}2{0,4}B?R?"


def read(hand: Any) -> Hand:
    """A sorted hand, from typed text, a list of cards, or a mapping from ranks to counts."""
    if isinstance(hand, str) and re.fullmatch(TIDY, hand):
        return hand
    if isinstance(hand := as_counts(hand), Mapping):
        if any(whole(n) < 0 for n in hand.values()):
            raise InputError("a rank cannot be held a negative number of times")
        hand = (rank for rank, n in hand.items() for _ in range(n))
    if listed := not isinstance(hand, str | bytes):
        hand = [c if isinstance(c, str) else _rank(c) for c in items(hand, "cards", len(DECK))]
    held: Counter[str] = Counter()
    cards = []
    for word in WORD.finditer(translated(card_text(hand, suits=False), listed)):
        spelt = spell(word[0])
        if spelt is None:
            raise error_at(
                word,
                f"unknown card in {quote(word[0])}: expected 3 to 10, J, Q, K, A, 2, "
                "or B and R for the jokers",
            )
        for card in spelt:
            if card in ("B", "R") and card in cards:
                raise error_at(word, f"a joker is dealt twice in {quote(word[0])}: write B and R")
            cards.append(card)
            hold(held, ANY_JOKER if card in "BR" else card[0], word)
    if twice := [card for card in cards if len(card) == 2 and cards.count(card) > 1]:
        notice(f"{twice[0]} is there twice; suits do not matter, so both count")
    return held_hand(held, big_joker="R" in cards)


def _rank(number: Any) -> str:
    if not 1 <= whole(number) <= 13:
        raise InputError(f"unknown rank {number}: expected 1 (the ace) to 13 (the king)")
    return JUDGE_RANKS[number]


def hold(held: Counter[str], rank: str, word: re.Match[str]) -> None:
    """Add a card to those held, unless the deck has no more."""
    held[rank] += 1
    if rank == ANY_JOKER and held[rank] > 2:
        raise error_at(word, f"{quote(word[0])} brings a third joker: the deck has two")
    if held[rank] > 4:
        raise error_at(word, f"{quote(word[0])} brings a fifth {rank}: the deck has four")


def held_hand(held: Counter[str], big_joker: bool) -> Hand:
    """The hand that these counts make."""
    jokers = "BR"[: held.pop(ANY_JOKER, 0)]
    if jokers == "B" and big_joker:
        jokers = "R"
    return sort_hand(held.elements()) + jokers
