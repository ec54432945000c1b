"""Practice puzzles: the player's own worst moves, and positions where an even split is wrong."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import NamedTuple

from guesswho.board.load import load_board
from guesswho.board.question import Split
from guesswho.board.sets import members
from guesswho.errors import FileError, GuessWhoError, IllegalMoveError
from guesswho.game.bots import entropy_policy, random_policy
from guesswho.game.history.archive import Archive, GameSummary
from guesswho.game.history.progress import grade
from guesswho.game.review import GRADES, GradedMove, review_game
from guesswho.game.state import GameState, MatchRound, Seat, Setup
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import Move, distinct_splits, question_of

_MIN_MARGIN = Fraction(2, 100)  # The best move must beat every even split by this much.
_MAX_CARDS = 14  # A person can think through a position with this many cards on each side.
_GAMES_TRIED = 40


class Blunder(NamedTuple):
    """A bad move in a saved game, and the winning probability that it lost."""

    summary: GameSummary
    place: int  # The move's index among the game's moves.
    lost: float


class Puzzle(NamedTuple):
    """A position in which the player must find the best move, with a tempting move that is
    worse.
    """

    game: GameState  # The game up to the move that the player must find.
    tempting: Move  # The move that the player made at the time, or else the best even split.
    cost: float  # The winning probability that the tempting move loses.
    blunder: Blunder | None = None  # This is set if the puzzle comes from the player's own game.

    @property
    def counts(self) -> tuple[int, int]:
        """The numbers of candidates left for the player to move, and for their opponent."""
        suspects, mover = self.game.candidates, self.game.to_move
        return suspects(mover).bit_count(), suspects(mover.other).bit_count()


class PracticeSession:
    """A practice session, which serves puzzles and counts how many the player solves.

    It uses the player's own worst moves until they run out, and then generates new positions.
    """

    def __init__(self, setup: Setup, random: Random | None = None) -> None:
        self.wants_own = True  # Whether to offer puzzles from the player's own games.
        self.tried = self.solved = 0
        self._setup, self._random, self._adviser = setup, random or Random(), Adviser()
        self._archive: Archive | None = None
        self._own_puzzles: Iterator[Puzzle] = iter(())
        self._seen: set[tuple[int, int]] = set()
        self._answered: Puzzle | None = None

    def next_puzzle(self, budget: Budget) -> Puzzle | GuessWhoError:
        """Return the next practice puzzle. If none is found in time, return an error to display."""
        if self.wants_own and (puzzle := self._next_own_puzzle(budget.share(0.4))):
            return puzzle
        # Some boards have no such position, or none that can be proven in time.
        for setup, share in ((self._setup, 0.5), (Setup(load_board()), 1)):
            allowance = budget.share(share)
            if puzzle := generate_puzzle(setup, self._random, allowance, self._adviser, self._seen):
                self._seen.add(puzzle.counts)
                return puzzle
        return GuessWhoError("None was found in time. Press s to look again.")

    def grade(self, puzzle: Puzzle, move: Move, budget: Budget) -> GradedMove:
        """Grade the player's move in a puzzle. Only their first attempt counts towards the score.

        A past blunder that is put right at the first attempt is recorded, and is not offered again.
        """
        game = puzzle.game
        (graded,) = review_game(game.after(move), budget, self._adviser, len(game.turns)).moves
        if puzzle is not self._answered:
            self._answered = puzzle
            self.tried += 1
            self.solved += not graded.better
            if self._archive and puzzle.blunder and not graded.better:
                summary = self._archive[puzzle.blunder.summary.name]
                self._archive.keep(summary._replace(solved=[*summary.solved, puzzle.blunder.place]))
                self._archive.save_index()
        return graded

    def _next_own_puzzle(self, budget: Budget) -> Puzzle | None:
        """Return the next puzzle from the player's own games, grading those games on the first
        call.
        """
        if self._archive is None:
            with suppress(FileError):  # Without saved games, there are only generated puzzles.
                self._archive = archive = Archive()
                list(grade(archive, budget, self._adviser))
                archive.save_index()
                self._own_puzzles = own_puzzles(archive)
        return next(self._own_puzzles, None)


def worst_moves(archive: Archive) -> list[Blunder]:
    """Return the local players' bad moves that are not yet put right in practice, worst first.

    A move counts as bad if its grade is "inaccuracy" or worse.
    """
    threshold = GRADES["inaccuracy"] / 100
    blunders = [
        Blunder(summary, place, losses[place])
        for summary in archive
        if (losses := summary.losses)
        for seat in summary.local_seats
        for place in summary.moves_of(seat)
        if losses[place] >= threshold and place not in summary.solved
    ]
    return sorted(blunders, key=lambda blunder: -blunder.lost)


def own_puzzles(archive: Archive) -> Iterator[Puzzle]:
    """Yield puzzles made from the player's own bad moves, worst first, with no position
    repeated.
    """
    seen = set()
    for blunder in worst_moves(archive):
        if (game := archive.game(blunder.summary)) and blunder.place < len(game.turns):
            earlier = game.until(blunder.place)
            position = (
                blunder.summary.board,
                game.setup.rules,
                *map(earlier.candidates, Seat),
                earlier.to_move,
            )
            if position not in seen:
                seen.add(position)
                yield Puzzle(earlier, game.turns[blunder.place].move, blunder.lost, blunder)


def generate_puzzle(
    setup: Setup,
    random: Random,
    budget: Budget,
    adviser: Adviser,
    seen: Container[tuple[int, int]] = (),
) -> Puzzle | None:
    """Search random games for a position where every most even question is provably not the best.

    Return None if there is none in time. In most such positions the opponent has one card left,
    which soon teaches nothing, so three times in four the search goes on for a subtler one. It
    prefers pairs of candidate counts that are not in `seen`.
    """
    accepts_any, puzzle = random.random() < 0.25, None
    for game in _random_positions(setup, random, budget):
        if found := _uneven_split_puzzle(game, budget, adviser):
            puzzle = found
            if found.counts not in seen and (accepts_any or found.counts[1] > 1):
                break
    return puzzle


def with_new_secrets(game: GameState, random: Random) -> GameState:
    """Return the same moves and answers with redrawn secret cards, so a position can be retried.

    Against the computer the player keeps their own card. Every other card is drawn from those that
    fit the answers so far.
    """
    setup, cards = game.setup, list(game.cards)
    while True:  # The original cards always fit, so this loop ends.
        for seat in Seat:
            if setup.players[seat].is_bot or not setup.has_bot:
                cards[seat] = random.choice(members(game.public_candidates(seat.other)))
        try:
            again = GameState.deal(setup, game.round, dict(zip(Seat, cards, strict=True)))
            for turn in game.turns:
                again = again.after(again.move_for(question_of(setup.board, turn.move)))
        except IllegalMoveError:  # With one deck, the legal questions depend on one's own card.
            continue
        if not again.winner:
            return replace(again, hinted=game.hinted)


def _random_positions(setup: Setup, random: Random, budget: Budget) -> Iterator[GameState]:
    """Play mostly random games, and yield each position small enough for a person to think
    through.
    """
    for _ in range(_GAMES_TRIED):
        game = GameState.deal(
            replace(setup, one_deck=False, seed=random.getrandbits(32)), MatchRound()
        )
        while not game.winner and not budget.is_spent:
            position = game.position(game.to_move)
            if max(position.mine.size, position.theirs.size) <= _MAX_CARDS:
                yield game
            policy = random_policy if position.mine.size <= 2 * _MAX_CARDS else entropy_policy
            game = game.after(policy(position, budget).draw(random))


def _uneven_split_puzzle(game: GameState, budget: Budget, adviser: Adviser) -> Puzzle | None:
    """Return the position as a puzzle if every most even question is clearly worse than the best
    move.

    Return None if that is not so, or cannot be proven in time.
    """
    mine, theirs, rules, _ = game.position(game.to_move)
    try:
        splits = distinct_splits(mine, budget=budget)
    except OutOfBudget:
        return None
    if mine.size < 4 or not splits:
        return None
    duel, evenest = adviser.solver(rules), max(min(split.sizes) for split in splits)
    best, chance = duel.best(mine, theirs, budget)
    if not chance.proven or (isinstance(best, Split) and min(best.sizes) == evenest):
        return None
    even_splits = {}
    for split in splits:
        if min(split.sizes) == evenest:
            value, proven = duel.chance_with(split, mine, theirs, budget)
            if not proven or chance.value - value < _MIN_MARGIN:
                return None
            even_splits[split] = value
    best_even = max(even_splits, key=even_splits.__getitem__)
    return Puzzle(game, best_even, float(chance.value - even_splits[best_even]))
