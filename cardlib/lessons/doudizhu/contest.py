"""NOIP 2015, "Landlords": its format, and the usual mistakes, most of them misread rules."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from cardlib._engine.input.errors import notice
from cardlib._engine.input.text import WORD, Words, clean, count_words, line_of, skip_caption
from cardlib._engine.input.values import MAX_VALUES
from cardlib._engine.puzzles.contest import Contest, Mistake
from cardlib._engine.wording import count
from cardlib.cards import ANY_JOKER
from cardlib.lessons.doudizhu.layout import LAYOUT, numbered, write
from cardlib.problems.doudizhu.leftovers import shape
from cardlib.problems.doudizhu.rules import (
    CHAIN,
    DECK,
    SHORTEST,
    Hand,
    Play,
    plays,
    straights,
    without,
)
from cardlib.problems.doudizhu.sweep import best_plays
from cardlib.problems.doudizhu.typed import JUDGE_RANKS, held_hand, hold

# Each card's two words, and its place in the deck.
PLACES = {(str(rank), str(suit)): i for i, (rank, suit) in enumerate(numbered(DECK))}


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
    if tidy := _tidy_hands(text, header, hands, n):
        return tidy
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


def _tidy_hands(text: str, header: int, hands: int, n: int) -> list[Hand] | None:
    """The hands, read in bulk; None if anything calls for a closer look, or for a message."""
    words = text.split(None, header + 2 * hands * n)
    if not n or len(words) != header + 2 * hands * n or not "".join(words[:header]).isdigit():
        return None
    try:
        places = bytes(map(PLACES.__getitem__, zip(words[header::2], words[header + 1 :: 2])))
    except KeyError:
        return None
    found = []
    for start in range(0, len(places), n):
        if len(cards := set(places[start : start + n])) < n:
            return None
        found.append("".join([DECK[place] for place in sorted(cards)]))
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
        hold(held, JUDGE_RANKS[rank] if rank else ANY_JOKER, word)
        if (rank, suit) in seen:
            repeats.append(word)
        seen.add((rank, suit))
    return held_hand(held, big_joker=(0, 2) in seen)


def format_hands(hands: Sequence[Hand]) -> str:
    """Hands of one size in the judge's format, as plainly as they can be written."""
    return write([numbered(hand) for hand in hands])


def fit_one_input(hands: Sequence[Hand]) -> bool:
    """The contest's tests hold hands of one size: 100 at most, or 10 above 15 cards."""
    return len(set(map(len, hands))) == 1 and len(hands) <= (100 if len(hands[0]) <= 15 else 10)


def in_time(hand: Hand) -> bool:
    """Is the contest search quick here? A long, crowded hand takes it millions of nodes."""
    counts = list(map(hand.count, set(hand)))
    return len(hand) <= 19 or counts.count(3) + 2 * counts.count(4) <= 3


# Other readings of the rules, and two greedy rules.


def reading(
    also: Callable[[Hand], Iterable[Play]] = lambda hand: (),
    never: Callable[[Play], bool] = lambda play: False,
) -> Callable[[Hand], int]:
    """An exact solver for rules that allow more plays, or fewer."""

    @lru_cache(maxsize=2**15)
    def fewest(hand: Hand) -> int:
        allowed = [*(play for play in plays(hand) if not never(play)), *also(hand)]
        return min((1 + fewest(without(hand, p)) for p in allowed if hand[0] in p), default=0)

    return fewest


def joker_pairs(hand: Hand) -> Iterator[Play]:
    """The plays that carry the jokers, if those were a pair of one more rank."""
    if "BR" in hand:
        yield from (p.replace("BB", "BR") for p in plays(hand.replace("R", "B")) if "BB" in p)


def along(chain: str) -> Callable[[Hand], Iterator[Play]]:
    """A finder of the straights that follow another chain of ranks."""

    def found(hand: Hand) -> Iterator[Play]:
        for width, shortest in SHORTEST.items():
            run = ""
            for rank in chain:
                run = run + rank if rank * width in hand else ""
                yield from (run[low:] * width for low in range(len(run) - shortest + 1))

    return found


def is_straight(play: Play) -> bool:
    return play in straights(play)


def one_rank_carried(play: Play) -> bool:
    return play.count(play[0]) == 4 and len(set(play)) == 2


def longest_straight_first(hand: Hand) -> int:
    straight = max((p for p in straights(hand) if p[0] != p[1]), key=len, default="")
    return bool(straight) + len(best_plays(without(hand, straight)))


def carry(singles: int, pairs: int, triples: int, fours: int) -> int:
    """Fours take two singles, two pairs or a pair; then each triple takes one group."""
    for _ in range(fours):
        if singles >= 2:
            singles -= 2
        else:
            pairs -= min(pairs, 2)
    return fours + triples + max(0, singles + pairs - triples)


@lru_cache(maxsize=2**15)
def never_splits(hand: Hand) -> int:
    singles, *others, jokers = shape(hand)
    rocket = [1 + carry(singles, *others)] if jokers == 2 else []
    further = [1 + never_splits(without(hand, play)) for play in straights(hand)]
    return min([carry(singles + jokers, *others), *rocket, *further])


READINGS = {
    "takes the two jokers for a pair": reading(also=joker_pairs),
    "never plays the jokers together": reading(never=lambda play: play == "BR"),
    "never lets a joker be a kicker": reading(never=lambda p: len(p) > 2 and p[-1] in "BR"),
    "lets a straight go on to the 2": reading(also=along(CHAIN + "2")),
    "counts the ace low, as the input does": reading(along("A2" + CHAIN[:-1]), is_straight),
    "never gives a four two kickers of one rank": reading(never=one_rank_carried),
    "never gives a four two pairs of one rank": reading(
        never=lambda play: len(play) == 8 and one_rank_carried(play)
    ),
}

MISTAKES = [
    *(Mistake(name, 6, "The rules", model) for name, model in READINGS.items()),
    Mistake("plays the longest straight first", 6, "A tempting idea", longest_straight_first),
    Mistake("never splits a group to make kickers", 7, "Tempting ideas", never_splits),
]


CONTEST = Contest(
    parse,
    format_hands,
    titles=["landlords", "斗地主", "p2668", "p2540"],
    fit_one_input=fit_one_input,
    in_time=in_time,
    files=("landlords.in", "landlords.out"),
    layout=LAYOUT,
    mistakes=MISTAKES,
)
