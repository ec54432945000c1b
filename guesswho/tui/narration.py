"""What the play screen says about a game."""

from textual.content import Content

from guesswho.board.questions.question import Split, tests_in
from guesswho.drawing.charts import bar
from guesswho.game.state import Game, Seat
from guesswho.solver.duel.moves import Chance, Guess, Move, move_brief, question_of
from guesswho.tables.table import Kind
from guesswho.text import counted
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY, SLATE

YOU, COMPUTER = Seat


def standings(game: Game, is_wide: bool) -> Content:
    setup = game.setup
    parts = [
        Content.styled(f"› You {game.suspects(YOU).bit_count():,}", f"bold {GOLD}"),
        Content.styled(f"‹ Computer {_computers_count(game)}", f"bold {SKY}"),
    ]
    if setup.first_to > 1:
        yours, computers = game.next_round.score
        parts.append(Content(f"{yours}–{computers}, first to {setup.first_to}"))
    parts.append(Content(f"You are {setup.board.names[game.cards[YOU]]}"))
    if is_wide:
        parts.append(
            Content.styled(f"{setup.players[COMPUTER].name} · {setup.rules} · {setup.level}", GREY)
        )
    return Content("  ").join(parts)


def _computers_count(game: Game) -> str:
    """With one deck it has also put down its own card, and an exact count would give that away."""
    seen, yours = game.seen_suspects(COMPUTER), game.suspects(YOU)
    size = seen.bit_count()
    if not game.setup.one_deck or not seen & yours:
        return f"{size:,}"
    return f"{size - 1:,}" if seen & yours == yours else f"{size - 1:,}–{size:,}"


def chance_bar(chance: Chance | None) -> Content:
    drawn = bar(float(chance.value) if chance else 0, 10)
    figure = chance.percent if chance else "…"
    return Content.assemble("Win ", (drawn, f"{GREEN} on {SLATE}"), f" {figure:>6}")


def your_last_move(game: Game) -> Content:
    board = game.setup.board
    if not game.turns:
        return Content("The computer starts this game.")
    _, move, answer, left = game.turns[-1]
    down = (game.until(len(game.turns) - 1).suspects(YOU) ^ left).bit_count()
    return Content.assemble(
        f"You asked: {move_brief(board, move).removeprefix('guess ')}? ",
        ("Yes.", f"bold {GREEN}") if answer else ("No.", f"bold {RED}"),
        f" {down:,} down, {left.bit_count():,} standing.",
    )


def reminder(game: Game, move: Move) -> str:
    """What your own card says of the traits in the computer's question."""
    board = game.setup.board
    asked = dict.fromkeys(test.trait for test in tests_in(question_of(board, move)))
    said = []
    for trait in filter(None, map(board.trait_named.get, asked)):
        value = trait.values[game.cards[YOU]]
        if trait.kind is Kind.FLAG:
            value = "yes" if value else "no"
        elif isinstance(value, tuple):
            value = ", ".join(value) or None
        said.append(f"{trait.name}: {'none' if value is None else value}")
    return f"Your card has {'; '.join(said)}." if said else ""


def outcome(game: Game) -> tuple[str, str]:
    """A headline, and how it came about."""
    names, won = game.setup.board.names, game.winner is YOU
    seat, move, answer, _ = game.turns[-1]
    who = "You" if seat is YOU else "The computer"
    if isinstance(move, Guess):
        how = f"{who} guessed {names[move.character]}, {'rightly' if answer else 'wrongly'}"
    else:
        how = f"{who} got down to one card"
    asked = sum(turn.seat is seat and isinstance(turn.move, Split) for turn in game.turns)
    prize = " the match" if game.setup.first_to > 1 and game.ends_match else ""
    when = f"after {counted(asked, 'question')}" if asked else "without asking a question"
    return f"You {'win' if won else 'lose'}{prize}!", f"{how}, {when}."


def stakes(game: Game) -> str:
    cards = game.suspects(YOU).bit_count()
    if cards == 1:
        return "It is the only card left."
    cost = "loses the game" if game.setup.rules.wrong_guess_loses else "costs this turn"
    return f"It is 1 in {cards:,}, and a wrong guess {cost}."
