"""The searches of the Dou Dizhu lessons. A state is the hand that is left; a move is a play."""

from cardlib.problems.doudizhu import leftovers
from cardlib.problems.doudizhu.rules import RANKS, Hand, Play, carriers, plays, straights, without
from cardlib.problems.doudizhu.table_game import table_plays
from cardlib.problems.doudizhu.typed import read
from cardlib.search import Rung

__all__ = ["in_order", "straight_key"]


def uses_lowest(hand: Hand, play: Play) -> bool:
    """The play holds a card of the lowest rank left."""
    return hand[0] in play


def loners(hand: Hand) -> int:
    """How many ranks fit in no straight of any kind. The jokers count as one rank."""
    in_straights = set("".join(straights(hand)))
    return len(set(hand.replace("R", "B")) - in_straights)


def plays_needed(hand: Hand) -> int:
    """A lower bound: each loner needs a play of its own, unless it can ride as a kicker."""
    counts = [hand.count(rank) for rank in set(hand)]
    seats = counts.count(3) + 2 * counts.count(4)
    return max(1, loners(hand) - seats) if hand else 0


def contest_moves(hand: Hand) -> list[Play]:
    """Only plays that mix ranks: straights, then triples and fours with kickers."""
    return [*straights(hand), *carriers(hand)]


def one_play_per_rank(hand: Hand) -> int:
    """Finish with each rank as one play, and the jokers as one."""
    return len(set(hand.replace("R", "B")))


EVERY_ORDER = Rung(
    "every order",
    start=read,
    moves=plays,
    after=without,
    points=lambda hand, play: 1,
    finish=lambda hand: None if hand else 0,
    rows=lambda hand: [("cards left", hand)],
    order=len,
)
CUT_AT_BEST = EVERY_ORDER.but("cut at the best", bound=lambda hand: 0)
LOWEST_CARD = CUT_AT_BEST.with_rule("lowest card first", uses_lowest)
BIG_FIRST = LOWEST_CARD.but("big plays first", order=lambda play: -len(play))
LOWER_BOUND = BIG_FIRST.but("lower bound", bound=plays_needed)
REMEMBER = LOWER_BOUND.but("remember hands", remember=True)
LADDER = (EVERY_ORDER, CUT_AT_BEST, LOWEST_CARD, BIG_FIRST, LOWER_BOUND, REMEMBER)

CONTEST = CUT_AT_BEST.but(
    "contest search", moves=contest_moves, finish=one_play_per_rank, order=None
)
TABLE_GAME = REMEMBER.but("table game", moves=table_plays)


# With the table to finish any hand, only straights are searched. A state is now the hand and
# the last straight played.

State = tuple[Hand, Play]


def straight_key(play: Play) -> tuple[int, int, int]:
    """A fixed order on straights: by lowest rank, then highest, then number of cards."""
    return RANKS.index(play[0]), RANKS.index(play[-1]), len(play)


def in_order(state: State, play: Play) -> bool:
    """The straight comes no earlier in the fixed order than the last one played."""
    _, last = state
    return not last or straight_key(play) >= straight_key(last)


STRAIGHTS_ONLY = Rung(
    "straights and table",
    start=lambda hand: (read(hand), ""),
    moves=lambda state: straights(state[0]),
    after=lambda state, play: (without(state[0], play), play),
    points=lambda state, play: 1,
    finish=lambda state: leftovers.table(leftovers.shape(state[0])),
    rows=lambda state: [("cards left", state[0])],
)
STRAIGHTS_IN_ORDER = STRAIGHTS_ONLY.with_rule("straights in order", in_order)
