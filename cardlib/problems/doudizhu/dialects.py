"""Hands as other programs write them. What is plain is translated, and what is not is refused."""

import re

from cardlib._engine.input.errors import InputError, notice, quote
from cardlib._engine.input.text import WORD, error_at
from cardlib.cards import SUIT_NAMES, spell

JUDGE_RANKS = "?A23456789TJQK"  # the judge numbers them from the ace, 1; a joker is 0
NUMBERS = {str(n): rank for n, rank in enumerate(JUDGE_RANKS) if n}
SUIT = "|".join(SUIT_NAMES)


def two_readings(word: re.Match[str], one: str, other: str) -> InputError:
    """An error that shows both, each with a way to write it."""
    return error_at(word, f"{quote(word[0])} has two readings. {one}. {other}.")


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
