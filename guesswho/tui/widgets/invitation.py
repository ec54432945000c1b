"""The invitation that a host shows to a friend with a phone: a QR code, a link and advice."""

import segno
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from guesswho.game.network.host import BaseHost
from guesswho.tui.palette import GOLD, GREY, SKY

SECONDS_BEFORE_ADVICE = 20
_MAX_OTHER_ADDRESSES = 2
_MIN_WORDS_WIDTH = 30
# A reader needs dark modules on a light ground, whatever colours the terminal has.
_MODULE_COLOURS = ("#ffffff", "#000000")

_STEPS = (
    "1. Put the phone on the same Wi-Fi as this computer.\n"
    "2. Point its camera at the code, or type the link into its browser."
)
_ADVICE = (
    "Nobody yet? The phone may be on a different network, such as mobile data or a guest Wi-Fi. "
    "Or this computer's firewall may be blocking port {port}."
)


def qr_code(link: str) -> Content:
    """Return a link as a QR code drawn in text, including the blank border that scanners need.

    A QR code is a grid of black and white squares, called modules. A terminal character is about
    twice as tall as it is wide, so each character draws two squares, one above the other.
    """
    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter()]
    rows.append([0] * len(rows))  # A QR code has an odd number of rows.
    lines = []
    for upper_row, lower_row in zip(rows[::2], rows[1::2], strict=True):
        # A cell of one colour is a space, because some fonts leave gaps around block characters.
        cells = (
            (
                " " if upper == lower else "▄",
                f"{_MODULE_COLOURS[lower]} on {_MODULE_COLOURS[upper]}",
            )
            for upper, lower in zip(upper_row, lower_row, strict=True)
        )
        lines.append(Content.assemble(*cells))
    return Content("\n").join(lines)


class PhoneInvitation(Vertical):
    """Shows how to join a game in a browser, and suggests the usual causes if nobody does.

    While it is shown, the host lets any device that has the link take the empty seat.
    """

    DEFAULT_CSS = """
    PhoneInvitation {
        display: none;
        height: 1fr;
        margin-bottom: 1;
        align: center middle;
        Horizontal { width: 100%; max-width: 90; height: auto; align: center middle; }
        #qr-code { width: auto; height: auto; margin-left: 1; }
        #invitation-words { width: 1fr; height: auto; padding: 1 1 0 2; }
        #link { width: 100%; max-width: 90; height: auto; padding: 0 1; }
    }
    """

    def __init__(self, host: BaseHost) -> None:
        super().__init__()
        self._host, self._link = host, host.invitations[0]
        self._code = qr_code(self._link)
        self._picture = Static(self._code, id="qr-code")
        self._words = Static(id="invitation-words")
        self._has_waited_long = False

    def compose(self) -> ComposeResult:
        yield Horizontal(self._picture, self._words)
        yield Static(Content.styled(self._link, f"bold {SKY}"), id="link")

    def on_mount(self) -> None:
        self.set_timer(SECONDS_BEFORE_ADVICE, self._give_advice)

    def on_resize(self) -> None:
        self._draw()

    def show(self, is_shown: bool) -> None:
        """Show or hide the invitation."""
        self.display = is_shown
        self._host.offer_seat(is_shown)

    def _give_advice(self) -> None:
        self._has_waited_long = True
        self._draw()

    def _draw(self) -> None:
        """Show the instructions for joining, and the QR code too if the whole of it fits."""
        lines, (width, height) = self._code.plain.splitlines(), self.size
        link_height = 1 + len(self._link) // max(1, width - 2)
        fits = len(lines) + link_height <= height and len(lines[0]) + _MIN_WORDS_WIDTH <= width
        self._picture.display = fits
        paragraphs = [Content.styled("Invite a friend on a phone", f"bold {GOLD}"), Content(_STEPS)]
        if not fits:
            paragraphs.append(Content("Make this window larger to see the QR code."))
        if self._has_waited_long:
            paragraphs.append(Content.styled(self._advice(), GOLD))
        else:
            paragraphs.append(Content.styled("The game opens when they give their name.", GREY))
        self._words.update(Content("\n\n").join(paragraphs))

    def _advice(self) -> str:
        """Return the usual reasons why a phone cannot connect, and any other addresses to try."""
        first, *others = (link.split("/")[2].rpartition(":")[0] for link in self._host.invitations)
        advice = _ADVICE.format(port=self._host.hosting.port)
        if first in ("127.0.0.1", "[::1]"):
            advice += f" A link to {first} works only on this computer."
        if others:
            advice += f" In place of {first}, try {' or '.join(others[:_MAX_OTHER_ADDRESSES])}."
        return advice
