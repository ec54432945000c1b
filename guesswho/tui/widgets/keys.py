"""The keys that work now, along the foot of a screen. Each can be clicked."""

from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from guesswho.tui.palette import GOLD


class KeyBar(Widget):
    """One line of text. Textual's `Footer` mounts a widget for each key whenever they change."""

    DEFAULT_CSS = """
    KeyBar {
        dock: bottom;
        height: 1;
        padding-left: 1;
        background: $panel;
        text-wrap: nowrap;
        text-overflow: clip;
    }
    """

    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        keys: dict[str, Content] = {}
        for _, binding, is_enabled, _ in self.screen.active_bindings.values():
            if binding.show and is_enabled and binding.action not in keys:
                key = (self.app.get_key_display(binding), f"bold {GOLD}")
                click = Style.from_meta({"@click": f"app.simulate_key({binding.key!r})"})
                keys[binding.action] = Content.assemble(key, " ", binding.description).stylize(
                    click
                )
        is_roomy = sum(each.cell_length + 2 for each in keys.values()) - 2 <= self.size.width
        return Content("  " if is_roomy else " ").join(keys.values())
