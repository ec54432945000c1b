"""Builds an identification key as one self-contained web page that asks one question at a time.

The page needs no network. Users' text reaches it only as escaped HTML, and the script in
`key_page.js` only shows, hides and copies what is already there.
"""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import NamedTuple

from guesswho.drawing.labels import printable

_PICTURE_SIDE = 16  # This is the side of the square that `paper.picture_to_svg` draws in.


class KeyCard(NamedTuple):
    """One character in an identification key: its name, and its picture as SVG, or "" for none."""

    name: str
    drawing: str


class KeyStep(NamedTuple):
    """A node of an identification key: a question and what follows, or the cards it ends at."""

    question: str = ""
    children: Sequence[int] = ()  # These are the indices of the steps for yes and for no.
    cards: Sequence[int] = ()


def key_page(title: str, steps: Sequence[KeyStep], cards: Sequence[KeyCard]) -> str:
    """Return the HTML of a page that asks an identification key's questions one at a time."""
    title, folder = escape(printable(title)), files(__package__)
    data = [[printable(question), list(children), list(ends)] for question, children, ends in steps]
    # Without "<", nothing in a question can end the script element that holds it.
    steps_json = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    shown = "\n".join(map(_card_html, cards))
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: identification key</title>
<style>
{(folder / "key_page.css").read_text("utf-8")}</style>
</head>
<body>
<header><bdi>{title}</bdi></header>
<noscript><p>This key needs JavaScript. Open it in a web browser, not in a preview.</p></noscript>
<section aria-live="polite">
<p id="progress"></p>
<h1 id="question" dir="auto"></h1>
</section>
<div id="answers" class="buttons">
<button id="yes">Yes</button>
<button id="no">No</button>
</div>
<div class="buttons quiet">
<button id="back">Back</button>
<button id="restart">Start again</button>
</div>
<h2 id="count"></h2>
<ul id="cards">
{shown}
</ul>
<ol id="history" aria-label="Your answers"></ol>
<script id="steps" type="application/json">{steps_json}</script>
<script>
{(folder / "key_page.js").read_text("utf-8")}</script>
</body>
</html>"""


def _card_html(card: KeyCard) -> str:
    """Return the HTML list item that shows one character, with its picture if it has one."""
    box = f"0 0 {_PICTURE_SIDE} {_PICTURE_SIDE}"
    picture = card.drawing and f'<svg viewBox="{box}" aria-hidden="true">{card.drawing}</svg>'
    return f"<li>{picture}<bdi>{escape(printable(card.name))}</bdi></li>"
