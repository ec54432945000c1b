"""Turns a board's artwork into cards for a printed set."""

from guesswho.cards.artwork import MAX_CACHED_PHOTOS, Artwork
from guesswho.drawing.paper import PaperCard, emoji_to_svg, picture_to_svg


def paper_cards(artwork: Artwork) -> list[PaperCard]:
    """Return each card's name, picture and captions, ready to be laid out on a page to print."""
    artwork.open(range(MAX_CACHED_PHOTOS))
    return [
        PaperCard(
            name,
            picture_to_svg(artwork.picture(card))
            or emoji_to_svg(artwork.emoji(card, in_terminal=False)),
            [each.words for each in artwork.captions(card)],
        )
        for card, name in enumerate(artwork.board.names)
    ]
