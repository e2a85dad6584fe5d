"""Dou Dizhu hands as people type them, and in the judge's format."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cardlib.cards import ANY_JOKER, card_text, spell
from cardlib.problems.doudizhu.rules import DECK, Hand, sort_hand
from cardlib.reading import (
    MAX_VALUES,
    WORD,
    InputError,
    Words,
    clean,
    count_words,
    error_at,
    items,
    line_of,
    notice,
    quote,
    skip_caption,
    whole,
)
from cardlib.result import count

__all__: list[str] = []

JUDGE_RANKS = "?A23456789TJQK"  # the judge numbers them from the ace, 1; a joker is 0
TIDY = "3{0,4}4{0,4}5{0,4}6{0,4}7{0,4}8{0,4}9{0,4}T{0,4}J{0,4}Q{0,4}K{0,4}A{0,4}2{0,4}B?R?"


def read(hand: Any) -> Hand:
    """A sorted hand, from typed text, a list of cards, or a mapping from ranks to counts."""
    if isinstance(hand, str) and re.fullmatch(TIDY, hand):
        return hand
    if isinstance(hand, Mapping):
        if any(whole(n) < 0 for n in hand.values()):
            raise InputError("a rank cannot be held a negative number of times")
        hand = (rank for rank, n in hand.items() for _ in range(n))
    if not isinstance(hand, str | bytes):
        hand = [c if isinstance(c, str) else _rank(c) for c in items(hand, "cards", len(DECK))]
    held: Counter[str] = Counter()
    cards = []
    for word in WORD.finditer(card_text(hand, suits=False)):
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
            _hold(held, ANY_JOKER if card in "BR" else card[0], word)
    if twice := [card for card in cards if len(card) == 2 and cards.count(card) > 1]:
        notice(f"{twice[0]} is there twice; suits do not matter, so both count")
    return _hand(held, big_joker="R" in cards)


def _rank(number: Any) -> str:
    if not 1 <= whole(number) <= 13:
        raise InputError(f"unknown rank {number}: expected 1 (the ace) to 13 (the king)")
    return JUDGE_RANKS[number]


def _hold(held: Counter[str], rank: str, word: re.Match[str]) -> None:
    held[rank] += 1
    if rank == ANY_JOKER and held[rank] > 2:
        raise error_at(word, f"{quote(word[0])} brings a third joker: the deck has two")
    if held[rank] > 4:
        raise error_at(word, f"{quote(word[0])} brings a fifth {rank}: the deck has four")


def _hand(held: Counter[str], big_joker: bool) -> Hand:
    jokers = ("", "R" if big_joker else "B", "BR")[held.pop(ANY_JOKER, 0)]
    return sort_hand(held.elements()) + jokers


def parse(data: str | bytes) -> list[Hand]:
    """'T n', then T hands of n cards, each 'rank suit'."""
    text = skip_caption(clean(data))
    words, first = Words(text), WORD.search(text)
    lone = first is not None and _lost_its_t(first)
    if first and lone:
        notice(f"line {line_of(first)}: no number of hands, so reading one hand of {first[0]}")
        hands = 1
    else:
        hands = words.number("the number of hands", 0, MAX_VALUES)
    n = words.number("the number of cards in a hand", 0, len(DECK))
    promised = f"{count(hands, 'hand')} of {count(n, 'card')}"
    header = 2 - lone
    if (held := count_words(text, header + 2 * hands * n) - header) < 2 * hands * n:
        needed = f"{promised} need {2 * hands * n:,} numbers, but {held:,} follow"
        raise words.error(f"too few values: {needed}")
    repeats: list[re.Match[str]] = []
    found = [_parse_hand(words, n, f"hand {i + 1} of {hands}", repeats) for i in range(hands)]
    words.end(f"the {promised} promised")
    if repeats:
        more = f" (and {len(repeats) - 1:,} more)" if len(repeats) > 1 else ""
        notice(f"line {line_of(repeats[0])}: a card repeats its suit{more}; suits do not matter")
    return found


def _lost_its_t(first: re.Match[str]) -> bool:
    """Is the first number the size of a lone hand? Then the words are odd in number."""
    if not re.fullmatch(r"[0-9]{1,2}", first[0]) or not 1 <= int(first[0]) <= len(DECK):
        return False
    first_line = first.string[first.start() :][:2000].partition("\n")[0]
    expected = 1 + 2 * int(first[0])
    return count_words(first.string, expected + 1) == expected and count_words(first_line, 3) != 2


def _parse_hand(words: Words, n: int, which: str, repeats: list[re.Match[str]]) -> Hand:
    held: Counter[str] = Counter()
    seen = set()
    for _ in range(n):
        rank, word = words.number(f"a rank in {which}", 0, 13), words.last
        assert word
        suit = words.number(*(("a suit", 1, 4) if rank else ("a joker's suit", 1, 2)))
        _hold(held, JUDGE_RANKS[rank] if rank else ANY_JOKER, word)
        if (rank, suit) in seen:
            repeats.append(word)
        seen.add((rank, suit))
    return _hand(held, big_joker=(0, 2) in seen)


def format_hands(hands: Sequence[Hand]) -> str:
    """Hands of one size in the judge's format."""
    lines = [line for hand in hands for line in _lines(hand)]
    return "\n".join([f"{len(hands)} {len(hands[0])}", *lines, ""])


def _lines(hand: Hand) -> Iterable[str]:
    for i, rank in enumerate(hand):
        if rank in "BR":
            yield f"0 {'BR'.index(rank) + 1}"
        else:
            yield f"{JUDGE_RANKS.index(rank)} {hand[:i].count(rank) + 1}"
