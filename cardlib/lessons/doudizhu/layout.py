"""Writing a hand for the judge, which leaves the order of the cards and their suits free."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from cardlib._engine.puzzles.contest import Layout
from cardlib._engine.puzzles.puzzle import one_fewer
from cardlib.problems.doudizhu.rules import RANKS, Hand, sort_hand
from cardlib.problems.doudizhu.typed import JUDGE_RANKS

Card = tuple[int, int]  # a rank and a suit, as the judge numbers them
Cards = tuple[Card, ...]


def letter(card: Card) -> str:
    """The card's rank, as a hand spells it."""
    rank, suit = card
    return JUDGE_RANKS[rank] if rank else "BR"[suit - 1]


def meaning(cards: Cards) -> Hand:
    """The hand that the cards make."""
    return sort_hand(map(letter, cards))


def numbered(ranks: str) -> Cards:
    """The ranks in the order given, each with its suits counting up from 1."""
    return tuple(
        (0, "BR".index(r) + 1) if r in "BR" else (JUDGE_RANKS.index(r), ranks[:i].count(r) + 1)
        for i, r in enumerate(ranks)
    )


def write(hands: Sequence[Cards]) -> str:
    """'T n', then a card a line."""
    lines = (f"{rank} {suit}\n" for hand in hands for rank, suit in hand)
    return f"{len(hands)} {len(hands[0])}\n{''.join(lines)}"


def vary(hand: Hand, rng: Random) -> Cards:
    """The hand in any suits, with either joker if it has one. Mostly it is shuffled too."""
    cards = list(numbered(hand))
    suits = {rank: rng.sample(range(1, 5), 4) for rank, _ in cards}
    suits[0] = rng.sample([1, 2], 2) if len(hand) > 1 else [1, 2]  # alone, each is a test
    cards = [(rank, suits[rank][suit - 1]) for rank, suit in cards]
    return tuple(rng.choice([cards, cards[::-1], *[rng.sample(cards, len(cards))] * 6]))


def plain(cards: Cards) -> Cards:
    """Sorted, with suits counting up, and the small joker if there is only one."""
    hand = meaning(cards)
    return numbered(hand if "B" in hand else hand.replace("R", "B"))


def plainer(cards: Cards) -> Iterator[Cards]:
    """A plain order or plain suits; fewer cards; two neighbours put in order; one lower suit."""
    yield tuple(sorted(cards, key=lambda card: (RANKS.index(letter(card)), card)))
    yield numbered("".join(map(letter, cards)))
    yield from one_fewer(cards)
    for i, (first, second) in enumerate(zip(cards, cards[1:])):
        if (RANKS.index(letter(first)), first) > (RANKS.index(letter(second)), second):
            yield (*cards[:i], second, first, *cards[i + 2 :])
    for i, (rank, suit) in enumerate(cards):
        for lower in ((rank, s) for s in range(1, suit) if (rank, s) not in cards):
            yield (*cards[:i], lower, *cards[i + 1 :])


def like(cards: Cards, part: Hand) -> Cards:
    """The first of the cards that make up a part of their hand."""
    wanted, kept = Counter(part), []
    for card in cards:
        wanted[letter(card)] -= 1
        if wanted[letter(card)] >= 0:
            kept.append(card)
    return tuple(kept)


LAYOUT = Layout(
    plain=plain,
    plainly="sorted, with suits that count up from 1",
    plainer=plainer,
    vary=vary,
    varies="Each hand came in one order and one choice of suits, picked at random.",
    meaning=meaning,
    like=like,
    write=write,
)
