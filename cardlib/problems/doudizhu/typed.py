"""Dou Dizhu hands as people type them, and as other programs write them."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from cardlib._engine.input.errors import InputError, notice, quote
from cardlib._engine.input.text import WORD, error_at
from cardlib._engine.input.values import as_counts, items, whole
from cardlib.cards import ANY_JOKER, SUIT_NAMES, card_text, spell, two_readings
from cardlib.problems.doudizhu.rules import DECK, Hand, sort_hand

JUDGE_RANKS = "?A23456789TJQK"  # the judge numbers them from the ace, 1; a joker is 0
NUMBERS = {str(n): rank for n, rank in enumerate(JUDGE_RANKS) if n}
SUIT = "|".join(SUIT_NAMES)


def numbered_ranks(text: str) -> str:
    """'11 12 13' is J Q K, as in a list. The judge's own input, with suits, is no hand."""
    words, lines = WORD.findall(text), [WORD.findall(line) for line in text.splitlines()]
    numbers = all(word in NUMBERS for word in words)
    new = numbers and bool({"1", "11", "12", "13"} & {*words})
    pairs = [line for line in lines if line][1:]
    if pairs and all(len(line) == 2 for line in pairs) and "".join(words).isdecimal():
        odd = "this looks like the judge's input, with a rank and a suit on each line"
        advice = "give ranks alone, or pass the file to `cardlib solve doudizhu`"
        if new or "0" in words:
            raise InputError(f"{odd}: {advice}")
        notice(f"{odd}, but every number was read as a card: {advice}")
    return WORD.sub(lambda word: NUMBERS[word[0]], text) if new else text


def rlcard_jokers(text: str, listed: bool) -> str:
    """BJ and RJ are jokers where each word is one card. In a run of cards, J may be a jack."""
    words = [word.strip("'") for word in WORD.findall(text)]
    others = [word for word in words if word.upper() not in ("BJ", "RJ")]
    if (listed or len(words) > 1) and all(len(spell(word) or "?") == 1 for word in others):
        return re.sub(r"(?i)\b([BR])J\b", r"\1", text)
    for word in WORD.finditer(text):
        if re.search(r"(?i)^[BR]J$|BJRJ|RJBJ", word[0]):
            as_joker = re.sub(r"(?i)([BR])J", r"\1", word[0])
            with_jack = re.sub(r"(?i)([BR])J", r"J\1", word[0])
            one = f"If BJ and RJ are jokers, write {quote(as_joker)}"
            raise two_readings(word, one, f"If J is a jack, write {quote(with_jack)}")
    return text


def lone_suit(text: str, listed: bool) -> str:
    """DouZero's jokers are X and D. So one suit letter among bare ranks may be no suit at all."""
    words = list(WORD.finditer(text))
    suits = [(word, suit) for word in words for suit in re.findall(SUIT, word[0])]
    if len(suits) != 1 or not suits[0][1].isascii():
        return text
    word, letter = suits[0]
    if letter == "D" and (word[0].strip("'") == "D" or re.search("XD|DX", word[0])):
        return text.replace("X", "B").replace("D", "R")
    cards = spell(word[0]) or ()
    if not cards or (len(cards) == 1 and (listed or (len(words) == 1 and letter != "D"))):
        return text
    one = f"If {letter} is a suit, write {quote(word[0].replace(letter, ''))}"
    joker = word[0].replace(letter, "R" if letter in "Dd" else "B")
    raise two_readings(word, one, f"If it is a joker, write {quote(joker)}")


def translated(text: str, listed: bool) -> str:
    """The hand in our own notation. `listed` says that each word was an item of a list."""
    return lone_suit(rlcard_jokers(numbered_ranks(text.replace("|", " ")), listed), listed)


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
            expected = "3 to 10, J, Q, K, A, 2, or B and R for the jokers"
            raise error_at(word, f"unknown card in {quote(word[0])}: expected {expected}")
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
