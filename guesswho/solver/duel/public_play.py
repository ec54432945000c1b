"""Choosing questions from public information, so that they do not reveal the asker's own card.

With one deck, a player's private candidates are the public ones less their own card. A question
chosen from the private candidates would depend on that card, and an opponent who knows the program
could work backwards to it. So a move is chosen in the public position (`Position.public`), as an
onlooker would choose it, and the functions here adapt it to the private candidates. The own card
decides only when and whom to guess, and what to do if the question would tell the player nothing.
"""

from guesswho.board.question import Split
from guesswho.board.sets import contains, first_member, members
from guesswho.solver.belief import Belief
from guesswho.solver.duel.moves import Guess, MixedStrategy, Move
from guesswho.solver.duel.position import Position, public_belief
from guesswho.solver.greedy import best_split
from guesswho.solver.scoring import ScoredQuestion

_MIN_BITS = 1e-9  # A smaller information gain is only a rounding error.


def adapt_move(move: Move, position: Position) -> Move | None:
    """Adapt a move that was chosen without seeing the player's own card to that card.

    Return None if the player cannot make the move.

    They cannot guess their own card, or ask a question that sets only that card apart. A question
    that sets one other card apart becomes a guess, under rules in which that is never worse.
    """
    candidates = position.mine.candidates
    if isinstance(move, Guess):
        return move if contains(candidates, move.character) else None
    split = Split(move.question, move.yes & candidates, move.no & candidates)
    smaller = min(split.yes, split.no, key=int.bit_count)
    if smaller.bit_count() == 1 and position.rules.guess_beats_singling_out:
        return Guess(first_member(smaller))
    return split if smaller else None


def adapt_strategy(strategy: MixedStrategy, position: Position) -> MixedStrategy:
    """Return a random choice of moves, made without seeing the player's card, adapted to that card.

    A move that the player can still make keeps its probability, and the same random numbers draw it
    whatever their card is. The probability of guessing their own card is spread over the other
    guesses. A question that would tell them nothing is replaced, if possible by another question
    from `strategy`.
    """
    assert position.public
    guesses: list[Move] = list(map(Guess, members(position.mine.candidates)))
    adapted = {move: adapt_move(move, position) for move in strategy.weights}
    questions = (move for move in adapted.values() if isinstance(move, Split))
    # A move needs replacing only if the own card is a public candidate, and then there are this
    # many guesses. Scaling every weight by it keeps the shares whole and the total public.
    scale = max(1, position.public.mine.size - 1)
    shares: list[tuple[Move, int]] = []
    for public_move, weight in strategy.weights.items():
        move = adapted[public_move]
        if not move and isinstance(public_move, Split):
            move = next(questions, None) or best_split(*position.mine)
        shares += [(move, weight * scale)] if move else [(guess, weight) for guess in guesses]
    return MixedStrategy.from_shares(shares, strategy.settled)


def public_ranking(belief: Belief, top: int) -> list[ScoredQuestion]:
    """Return the `top` most informative questions, in an order that ignores the player's own card.

    Their figures do allow for that card, and a question that would tell the player nothing is left
    out. If the belief has no own card, this is its ordinary ranking.
    """
    if belief.own_card is None:
        return belief.ranking(top)
    ranked = public_belief(belief).ranking(top + 1)
    scored = (belief.score_question(each.question) for each in ranked)
    return [each for each in scored if each.bits > _MIN_BITS][:top] or belief.ranking(top)
