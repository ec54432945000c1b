"""The player's corrected copy of a board, for when their physical game's cards differ from it."""

from dataclasses import replace

from guesswho.board.board import Board
from guesswho.board.load import load_board
from guesswho.board.question import who_says_yes
from guesswho.game.assist import Assist
from guesswho.game.editing.controller import EditorController
from guesswho.game.editing.storage import own_box_path


def own_box(board: Board) -> Board:
    """Return the player's corrected copy of a board, or the board itself if they have none."""
    return load_board(path) if (path := own_box_path(board)).is_file() else board


def edit_own_box(board: Board) -> EditorController:
    """Return an editor in which the player corrects a board to match their physical cards.

    It edits the player's own copy of the board, whose file is created when it is first saved.
    """
    copy = own_box(board)
    if copy is board:
        copy = replace(board, name=f"My {board.name}")
    return EditorController(own_box_path(board), copy, is_saved=True)


def moved_to(assist: Assist, board: Board) -> Assist:
    """Return the same game on another version of its board.

    If an answer is about a trait or a value that the new board lacks, a new game is returned.
    """
    if board is assist.board:
        return assist
    own_name = "" if assist.mine is None else assist.board.names[assist.mine]
    mine = board.character(own_name) if own_name in board else None
    fresh = Assist(board, assist.vocabulary_kind, mine, mistakes=assist.mistakes)
    try:
        for entry in assist.entries:
            who_says_yes(board, entry.question)
    except KeyError:
        return fresh
    return replace(fresh, log=assist.log, opponent_left=assist.opponent_left)
