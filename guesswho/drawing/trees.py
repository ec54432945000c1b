"""One way of drawing any tree, of questions or learned: as text, DOT, Mermaid or SVG."""

from collections.abc import Callable, Iterator, Sequence

from guesswho.drawing.boxes import Box

PICTURES = ("dot", "svg")  # the formats that show a box's details and colour


def _text(boxes: Sequence[Box]) -> Iterator[str]:
    waiting = [(0, "", "")]  # a box, what stands before its label, and before its children
    while waiting:
        index, lead, indent = waiting.pop()
        label, branches, *_ = boxes[index]
        yield lead + label
        for from_last, (edge, child) in enumerate(reversed(branches)):
            fork, rail = ("├─", "│  ") if from_last else ("└─", "   ")
            waiting.append((child, f"{indent}{fork} {edge}: ", indent + rail))


def _dot(boxes: Sequence[Box]) -> Iterator[str]:
    def quoted(*lines: str) -> str:
        # Graphviz reads backslash escapes and HTML entities even inside quotes.
        text = "\\n".join(line.replace("\\", "\\\\") for line in lines)
        return '"' + text.replace('"', '\\"').replace("&", "&amp;") + '"'

    yield "digraph tree {"
    yield '  node [shape=box, fontname="Helvetica"];'
    yield '  edge [fontname="Helvetica"];'
    for index, (label, branches, details, colour) in enumerate(boxes):
        style = f'style="{"filled" if branches else "filled,rounded"}", fillcolor="{colour}"'
        yield f"  n{index} [label={quoted(label, *details)}, {style}];"
        for edge, child in branches:
            yield f"  n{index} -> n{child} [label={quoted(edge)}];"
    yield "}"


def _mermaid(boxes: Sequence[Box]) -> Iterator[str]:
    def quoted(text: str) -> str:
        # Mermaid reads HTML, Markdown and directives in labels; an entity code is always text.
        codes = (
            each if each.isalnum() or each in " ,.?'/=-" else f"#{ord(each)};" for each in text
        )
        return f'"{"".join(codes) or " "}"'

    yield "flowchart TD"
    for index, (label, branches, *_) in enumerate(boxes):
        yield f"  n{index}[{quoted(label)}]" if branches else f"  n{index}([{quoted(label)}])"
        for edge, child in branches:
            yield f"  n{index} -->|{quoted(edge)}| n{child}"


def _svg(boxes: Sequence[Box]) -> Iterator[str]:
    from guesswho.drawing.tree_svg import svg_lines  # every command imports this module

    return svg_lines(boxes)


def mermaid_excess(drawing: str) -> list[str]:
    """The default limits of Mermaid 11 that a drawing is past, each with its setting's name."""
    edges = drawing.count("-->|")  # no label holds this: its signs are written as codes
    letters = len(drawing.encode("utf-16-le")) // 2  # as JavaScript counts them
    sizes = [(edges, "edges", "maxEdges", 500), (letters, "letters", "maxTextSize", 50_000)]
    return [
        f"{size:,} {unit} ({setting} is {limit:,})"
        for size, unit, setting, limit in sizes
        if size > limit
    ]


FORMATS: dict[str, Callable[[Sequence[Box]], Iterator[str]]] = {
    "text": _text,
    "dot": _dot,
    "mermaid": _mermaid,
    "svg": _svg,
}


def draw_tree(boxes: Sequence[Box], tree_format: str = "text") -> str:
    from guesswho.drawing.notebooks import Lines, Svg

    return (Svg if tree_format == "svg" else Lines)("\n".join(FORMATS[tree_format](boxes)))
