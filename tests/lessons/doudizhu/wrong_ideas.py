"""Wrong ideas about emptying a Dou Dizhu hand."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations
from math import ceil, inf

from cardlib.problems.doudizhu import RANKS, kind, loners, plays, straights, without
from cardlib.problems.doudizhu.leftovers import shape, table
from tests.check.ideas import bound, rule, solver

JOKERS = "BR"


def fewest(hand, allowed):
    """The fewest plays under a rule, or one play a card if the rule leaves no way out."""

    @cache
    def best(rest):
        if not rest:
            return 0
        options = (play for play in plays(rest) if allowed(rest, play))
        return 1 + min((best(without(rest, play)) for play in options), default=inf)

    return min(best(hand), len(hand))


def by_table(hand):
    return table(shape(hand))


def straights_then(hand, finish=by_table, options=straights):
    """Search the options, and count what is left with finish."""

    @cache
    def best(rest):
        return min([finish(rest), *(1 + best(without(rest, play)) for play in options(rest))])

    return best(hand)


def attach(singles, pairs, triples, fours):
    """The plays used when fours, and then triples, take whole groups as kickers."""
    for _ in range(fours):
        if singles >= 2:
            singles -= 2
        elif pairs >= 2:
            pairs -= 2
        elif pairs:
            pairs -= 1
    return fours + max(triples, singles + pairs)


def with_jokers(hand, count):
    """The better of keeping the rocket and counting the jokers as singles."""
    singles, pairs, triples, fours, jokers = shape(hand)
    apart = count(singles + jokers, pairs, triples, fours)
    return min(apart, 1 + count(singles, pairs, triples, fours)) if jokers == 2 else apart


def greedy(hand):
    return with_jokers(hand, attach)


def one_split(singles, pairs, triples, fours):
    """Attach kickers after breaking up at most one group."""
    shapes = [(singles, pairs, triples, fours)]
    if pairs:
        shapes.append((singles + 2, pairs - 1, triples, fours))
    if triples:
        shapes.append((singles + 1, pairs + 1, triples - 1, fours))
    if fours:
        shapes.append((singles + 1, pairs, triples + 1, fours - 1))
        shapes.append((singles, pairs + 2, triples, fours - 1))
    return min(attach(*counts) for counts in shapes)


def is_straight(play):
    return kind(play).endswith("straight")


def kickers(play):
    if " with " not in kind(play):
        return ""
    return play[4:] if kind(play).startswith("four") else play[3:]


def unextendable(hand):
    """The straights that lie in no longer straight of the same kind."""
    found = list(straights(hand))
    return [
        play
        for play in found
        if not any(set(play) < set(other) and kind(play) == kind(other) for other in found)
    ]


def has_straight(hand):
    return any(straights(hand))


@lru_cache(maxsize=1024)
def largest_sizes(hand):
    return sorted({len(play) for play in plays(hand) if hand[0] in play})[-2:]


def lone_counts(hand):
    """How many cards each rank holds that fits in no straight."""
    chained = set("".join(straights(hand)))
    return [count for rank, count in Counter(hand).items() if rank not in chained]


@rule("333555579")
def no_bare_triple(hand, play):
    """A triple should always take a kicker."""
    return hand[0] in play and (kind(play) != "triple" or len(hand) == 3)


@rule("3333555666777")
def no_bare_bomb(hand, play):
    """A four should take kickers whenever two other cards are left."""
    return hand[0] in play and (kind(play) != "bomb" or len(hand) <= 5)


@rule("6QQQ")
def lowest_leads(hand, play):
    """The lowest card can always be one of the main cards."""
    return play[0] == hand[0]


@rule("777888QB")
def straight_if_possible(hand, play):
    """If the lowest card fits in a straight, it should go in one."""
    return hand[0] in play and (
        is_straight(play) or not any(hand[0] in other for other in straights(hand))
    )


@rule("345667789T")
def full_length_straights(hand, play):
    """A straight should be made as long as it can be."""
    return hand[0] in play and (not is_straight(play) or play in unextendable(hand))


@rule("333555888")
def whole_kickers(hand, play):
    """Kickers never come out of a triple or a four."""
    return hand[0] in play and all(hand.count(card) <= 2 for card in kickers(play))


@rule("3337777888999")
def no_kicker_from_a_four(hand, play):
    """A single kicker never comes out of a four."""
    taken = kickers(play)
    return hand[0] in play and not any(taken.count(c) == 1 and hand.count(c) == 4 for c in taken)


@rule("333JJJA222BR")
def keeps_the_rocket(hand, play):
    """The two jokers always leave together."""
    return hand[0] in play and (JOKERS not in hand or ("B" in play) == ("R" in play))


@rule("9TTTTJQK")
def fours_stay_out_of_straights(hand, play):
    """A four is never broken up for a plain straight."""
    return hand[0] in play and (kind(play) != "straight" or all(hand.count(c) < 4 for c in play))


@rule("3777789TJ")
def four_is_no_triple(hand, play):
    """A four is never played as a triple with a kicker."""
    return hand[0] in play and not (
        kind(play).startswith("triple with") and hand.count(play[0]) == 4
    )


@rule("33322BR")
def singles_before_pairs(hand, play):
    """A triple takes a pair only if no lone card is left."""
    return hand[0] in play and (
        kind(play) != "triple with a pair" or 1 not in Counter(hand).values()
    )


@rule("33356789K")
def lowest_lone_kicker(hand, play):
    """Of the lone cards, the lowest is always the one to use as a triple's kicker."""
    if hand[0] not in play:
        return False
    lone = [card for card in hand if hand.count(card) == 1]
    return kind(play) != "triple with a single" or play[-1] not in lone[1:]


@rule("3445566778")
def straights_clear_two_ranks(hand, play):
    """A straight is worth playing only if it uses up two ranks or more."""
    return hand[0] in play and (
        not is_straight(play) or len(set(hand)) - len(set(without(hand, play))) >= 2
    )


@rule("344566677788999TTJQ")
def no_bare_single_beside_a_triple(hand, play):
    """A card never goes alone while a triple could carry it."""
    return hand[0] in play and (kind(play) != "single" or 3 not in Counter(hand).values())


@rule("88TJQQQKA")
def biggest_two_sizes(hand, play):
    """Only the two largest sizes of play that hold the lowest card are worth trying."""
    return hand[0] in play and len(play) in largest_sizes(hand)


@solver("333555579")
def always_kicks_triples(hand):
    """A triple should always take a kicker."""
    return fewest(hand, no_bare_triple)


@solver("3333555666777")
def always_kicks_fours(hand):
    """A four should take kickers whenever two other cards are left."""
    return fewest(hand, no_bare_bomb)


@solver("33444555")
def biggest_play_first(hand):
    """The play with the most cards is always best."""
    count = 0
    while hand:
        hand, count = without(hand, max(plays(hand), key=len)), count + 1
    return count


@solver("66677778JJJQQQQBR")
def never_splits(hand):
    """After the straights, kickers are whole singles and pairs."""
    return straights_then(hand, greedy)


@solver("3334444JJJKKKK222B")
def splits_once(hand):
    """After the straights, at most one group needs breaking up."""
    return straights_then(hand, lambda rest: with_jokers(rest, one_split))


@solver("667778899TTT")
def longest_straights_only(hand):
    """A straight should be made as long as it can be."""
    return straights_then(hand, options=unextendable)


@solver("6677889TTJJQQKKA")
def two_straights_at_most(hand):
    """No hand needs more than two straights."""

    def best(rest, left):
        options = straights(rest) if left else ()
        return min([by_table(rest), *(1 + best(without(rest, p), left - 1) for p in options)])

    return best(hand, 2)


@solver("33334444555566667777")
def straights_start_apart(hand):
    """To avoid repeats, each straight can start higher than the one before."""

    @cache
    def best(rest, low):
        options = [(p, RANKS.index(p[0])) for p in straights(rest) if RANKS.index(p[0]) > low]
        return min([by_table(rest), *(1 + best(without(rest, p), i) for p, i in options)])

    return best(hand, -1)


@solver("47888KKK222BR")
def jokers_are_a_pair(hand):
    """The two jokers can ride as a pair."""

    def finish(rest):
        counts = shape(rest)
        if counts.jokers < 2:
            return table(counts)
        return table(counts._replace(pairs=counts.pairs + 1, jokers=0))

    return straights_then(hand, finish)


@solver("777TTTBR")
def rocket_first(hand):
    """The two jokers are always played as a rocket."""
    return 1 + straights_then(hand[:-2]) if JOKERS in hand else straights_then(hand)


@solver("JQKA2")
def two_ends_a_straight(hand):
    """A plain straight may run on from the ace to the two."""

    def options(rest):
        chain = RANKS[: RANKS.index("2") + 1]
        tails = (chain[i:] for i in range(len(chain) - 4))
        return [*straights(rest), *(tail for tail in tails if set(tail) <= set(rest))]

    return straights_then(hand, options=options)


@solver("3355566677TTTTKKKKBR")
def triple_straights_of_three(hand):
    """A triple straight needs three ranks, as a pair straight does."""
    return straights_then(
        hand, options=lambda rest: (play for play in straights(rest) if len(set(play)) > 2)
    )


@solver("333444BR")
def airplanes_have_wings(hand):
    """Two consecutive triples may carry two single cards, as at the table."""

    def options(rest):
        for play in straights(rest):
            yield play
            if len(set(play)) == 2:
                for wings in combinations(sorted(set(rest) - set(play)), 2):
                    yield play + "".join(wings)

    return straights_then(hand, options=options)


@solver("55557777JJJQQQQKKKAAAAR")
def four_carries_no_four(hand):
    """The two pairs on a four must differ in rank."""
    return fewest(
        hand,
        lambda rest, play: (
            rest[0] in play and (kind(play) != "four with two pairs" or len(set(play)) == 3)
        ),
    )


@solver("333444555666777888999")
def twenty_cards_a_play(hand):
    """A play has at most twenty cards, as at the table."""
    return straights_then(hand, options=lambda rest: (p for p in straights(rest) if len(p) <= 20))


@solver("5677888999TT")
def straights_must_pay(hand):
    """A straight is worth trying only if the rest then needs fewer plays by the table."""
    return straights_then(
        hand,
        options=lambda rest: (
            play for play in straights(rest) if by_table(without(rest, play)) < by_table(rest)
        ),
    )


@solver("33445556667778899TJ")
def remembers_shapes(hand):
    """Hands with the same numbers of singles, pairs, triples and fours share an answer."""
    known = {}

    def best(rest):
        key = shape(rest)
        if key not in known:
            known[key] = min([table(key), *(1 + best(without(rest, p)) for p in straights(rest))])
        return known[key]

    return best(hand)


@bound("333444555666777888")
def sixteen_cards_a_play(hand):
    """No play has more than sixteen cards."""
    return ceil(len(hand) / 16)


@bound("33445566778899")
def twelve_cards_a_play(hand):
    """No play is longer than the straight from three to ace."""
    return ceil(len(hand) / 12)


@bound("333444555666777888999")
def twenty_cards_at_once(hand):
    """No play has more than twenty cards, as at the table."""
    return ceil(len(hand) / 20)


@bound("6667")
def one_play_a_loner(hand):
    """Each rank that fits in no straight needs a play of its own."""
    return loners(hand)


@bound("77779R")
def one_kicker_a_group(hand):
    """Each triple or four saves at most one loner its play."""
    counts = shape(hand)
    return max(0, loners(hand) - counts.triples - counts.fours)


@bound("9TKKKAAAAB")
def only_loners_carry(hand):
    """Only triples and fours that fit in no straight carry the other loners."""
    counts = lone_counts(hand)
    return max(0, loners(hand) - counts.count(3) - 2 * counts.count(4))


@bound("BR")
def jokers_count_twice(hand):
    """Each lone card outside the straights needs a play, unless it rides as a kicker."""
    counts = shape(hand)
    return max(0, lone_counts(hand).count(1) - counts.triples - 2 * counts.fours)


@bound("333666888222")
def greedy_without_straights(hand):
    """Once no straight is left, attaching whole kickers is exact."""
    return 1 if has_straight(hand) else greedy(hand)


@bound("444666TTTQQQAAAA")
def one_split_without_straights(hand):
    """Once no straight is left, breaking up one group is enough to be exact."""
    return 1 if has_straight(hand) else with_jokers(hand, one_split)


@bound("333666KKK")
def big_loners_lead(hand):
    """Each triple or four that fits in no straight needs a play of its own."""
    return sum(count >= 3 for count in lone_counts(hand))


@bound("44445555666677778888")
def two_fours_a_play(hand):
    """A play gets rid of at most two fours."""
    return ceil(shape(hand).fours / 2)


@bound("33444555J")
def longest_straight_is_best(hand):
    """Playing the longest straights first is at most one play worse than the optimum."""
    count = 0
    while play := max(straights(hand), key=len, default=""):
        hand, count = without(hand, play), count + 1
    return max(0, count + by_table(hand) - 1)


@bound("566778899TJQ")
def one_straight_is_nearly_enough(hand):
    """Straights after the first save at most two plays."""
    options = (1 + by_table(without(hand, play)) for play in straights(hand))
    return max(0, min([by_table(hand), *options]) - 2)


@bound("QQBR")
def ranks_over_the_widest_play(hand):
    """No play clears more ranks than the play with the most cards."""
    return ceil(len(set(hand)) / len(set(max(plays(hand), key=len)))) if hand else 0


def tabled(hand):
    return table(shape(hand))


def over_straights(hand, worth_trying=lambda rest, play: True):
    """The fewest plays when some straights are searched and the table finishes."""

    @cache
    def least(rest):
        tried = (play for play in straights(rest) if worth_trying(rest, play))
        return min([tabled(rest), *(1 + least(without(rest, play)) for play in tried)])

    return least(hand)


def riders(play):
    """The kickers of a play."""
    return play.lstrip(play[0]) if " with " in kind(play) else ""


@solver("33445566677788899TT")
def straights_empty_a_rank(hand):
    """In the right order, every straight uses up at least one rank."""
    return over_straights(hand, lambda rest, play: set(without(rest, play)) != set(rest))


@solver("4555667778889TTJ")
def beam_of_three_straights(hand):
    """Only the three straights that leave the best hands by the table are worth trying."""

    @cache
    def shortlist(rest):
        return sorted(straights(rest), key=lambda p: (tabled(without(rest, p)), -len(p)))[:3]

    return over_straights(hand, lambda rest, play: play in shortlist(rest))


@solver("TTTTJJJJQQQQKKKKAAAA222")
def widest_straight_on_its_ranks(hand):
    """Of two straights on the same ranks, the one with more cards is never worse."""
    return over_straights(
        hand, lambda rest, play: not all(rest.count(c) > play.count(c) for c in play)
    )


@solver("89TTJJQQKA")
def absorbs_a_lone_neighbour(hand):
    """A plain straight should always take in a lone card that lies just beyond either end."""

    def snug(rest, play):
        low, high = RANKS.index(play[0]), RANKS.index(play[-1])
        beyond = [RANKS[i] for i in (low - 1, high + 1) if 0 <= i <= RANKS.index("A")]
        return kind(play) != "straight" or all(rest.count(rank) != 1 for rank in beyond)

    return over_straights(hand, snug)


@solver("777888JJJJQQQKKKBR")
def gaps_split_the_search(hand):
    """Straights on either side of a missing rank can be chosen one side after the other."""
    stretches = "".join(rank if rank in hand else " " for rank in RANKS).split()

    @cache
    def settle(rest, ranks):
        found = [(tabled(rest), 0, rest)]
        for play in straights(rest):
            if play[0] in ranks:
                total, used, left = settle(without(rest, play), ranks)
                found.append((total + 1, used + 1, left))
        return min(found)

    count = 0
    for stretch in stretches:
        _, used, hand = settle(hand, stretch)
        count += used
    return count + tabled(hand)


@rule("33334455566777")
def kickers_break_one_group(hand, play):
    """The kickers of a four never break up two different groups."""
    taken = riders(play)
    return hand[0] in play and sum(taken.count(c) < hand.count(c) for c in set(taken)) < 2


@rule("33445555666677778899")
def fours_feed_no_pair_straight(hand, play):
    """A pair straight never breaks up two fours, which could have left together."""
    return hand[0] in play and (
        kind(play) != "pair straight" or sum(hand.count(rank) == 4 for rank in set(play)) < 2
    )


@rule("333445678")
def lone_cards_ride_first(hand, play):
    """A triple never breaks a group for a single kicker while a lone card could ride."""
    if hand[0] not in play:
        return False
    breaks = kind(play) == "triple with a single" and hand.count(play[-1]) > 1
    return not breaks or all(hand.count(card) > 1 for card in hand)


@bound("3KKKKB")
def high_cards_only_add(hand):
    """Twos and jokers join no straight, so taking them away never makes a hand harder."""
    return over_straights(hand.rstrip("2BR"))


@bound("33336677QQQQBR")
def a_joker_never_helps(hand):
    """With no straight left, a second joker never makes a hand easier."""
    return 1 if any(straights(hand)) else tabled(hand.replace("BR", "B"))


def can_grow(hand, play, width):
    """Is the play a straight of this width, which the next rank up could join?"""
    names = {1: "straight", 2: "pair straight", 3: "triple straight"}
    return kind(play) == names[width] and any(
        len(longer) > len(play) and longer.startswith(play) and kind(longer) == kind(play)
        for longer in straights(hand)
    )


@rule("777TTQQQKKKAAAABR")
def longest_triple_straight(hand, play):
    """Lowest card first, and a triple straight as long as it can be."""
    return hand[0] in play and not can_grow(hand, play, 3)
