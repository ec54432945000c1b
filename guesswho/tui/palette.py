"""The colours and the theme of the terminal interface.

They all come from the 256-colour palette, which looks the same in most terminals.
"""

from textual.theme import Theme

GOLD = "#ffd75f"
SKY = "#87d7ff"
GREEN = "#87d787"
RED = "#ff8787"
GREY = "#9e9e9e"
SLATE = "#444444"
INK = "#121212"

THEME = Theme(
    name="guesswho",
    primary=SKY,
    accent=GOLD,
    success=GREEN,
    error=RED,
    warning=GOLD,
    foreground="#e4e4e4",
    background=INK,
    surface="#1c1c1c",
    panel="#303030",
    variables={
        "footer-background": "#303030",
        "footer-key-foreground": GOLD,
        "block-cursor-background": GOLD,
        "block-cursor-foreground": INK,
        "block-cursor-blurred-background": SLATE,
        "scrollbar": "#6c6c6c",
        "scrollbar-background": "#262626",
    },
)
