"""Draws any tree, whether of questions or learned from data, as text, DOT, Mermaid or SVG."""

from collections.abc import Callable, Iterator, Sequence

from guesswho.drawing.boxes import Box

PICTURE_FORMATS = ("dot", "svg")  # These formats show a box's details and colour.


def _text(boxes: Sequence[Box]) -> Iterator[str]:
    """Yield the lines of a tree as an indented outline, joined by box-drawing characters."""
    # Each entry is a box's index, the prefix of its own line, and the indent of its children's
    # lines.
    stack = [(0, "", "")]
    while stack:
        index, prefix, indent = stack.pop()
        label, branches, *_ = boxes[index]
        yield prefix + label
        for from_last, (edge, child) in enumerate(reversed(branches)):
            fork, rail = ("├─", "│  ") if from_last else ("└─", "   ")
            stack.append((child, f"{indent}{fork} {edge}: ", indent + rail))


def _dot(boxes: Sequence[Box]) -> Iterator[str]:
    """Yield the lines of a tree in Graphviz's DOT language."""

    def quoted(*lines: str) -> str:
        """Return the lines as one DOT string, escaped so that Graphviz shows them as plain text."""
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
    """Yield the lines of a tree as a Mermaid flowchart."""

    def quoted(text: str) -> str:
        """Return the text as a Mermaid label, escaped so that it is shown as plain text."""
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
    """Yield the lines of a tree as an SVG picture."""
    # This import is lazy because every command imports the present module.
    from guesswho.drawing.tree_svg import svg_lines

    return svg_lines(boxes)


def _couplets(boxes: Sequence[Box]) -> Iterator[str]:
    """Yield the lines of a dichotomous key: numbered questions, each with two leads.

    A lead gives a name, or the number of the next question. As in a field guide, the questions are
    numbered depth first, and each says in brackets which one led to it.
    """
    numbers: dict[int, int] = {}
    origins, stack = {0: ""}, [0]
    while stack:
        if branches := boxes[index := stack.pop()].branches:
            numbers[index] = len(numbers) + 1
            origins |= {child: f" (from {numbers[index]})" for _, child in branches}
            stack += [child for _, child in reversed(branches)]
    if not numbers:
        yield boxes[0].label
    width = len(str(len(numbers)))
    for index, number in numbers.items():
        if number > 1:
            yield ""
        yield f"{number:>{width}}. {boxes[index].label}{origins[index]}"
        for edge, child in boxes[index].branches:
            end = f"go to {numbers[child]}" if child in numbers else boxes[child].label
            yield f"{'':{width}}  {edge.capitalize() + ' ':.<12} {end}"


def exceeded_mermaid_limits(drawing: str) -> list[str]:
    """Describe each default size limit of Mermaid 11 that a flowchart exceeds.

    Each description names the setting to raise, as in "612 edges (maxEdges is 500)".
    """
    edges = drawing.count("-->|")  # No label contains this, since its signs are escaped.
    letters = len(drawing.encode("utf-16-le")) // 2  # JavaScript counts UTF-16 code units.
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


def draw_key(boxes: Sequence[Box]) -> str:
    """Write a question tree as a field guide's numbered key, in a string that suits notebooks."""
    from guesswho.drawing.notebooks import Lines

    return Lines("\n".join(_couplets(boxes)))


def draw_tree(boxes: Sequence[Box], tree_format: str = "text") -> str:
    """Draw a tree as "text", "dot", "mermaid" or "svg", in a string that notebooks show well."""
    from guesswho.drawing.notebooks import Lines, Svg

    return (Svg if tree_format == "svg" else Lines)("\n".join(FORMATS[tree_format](boxes)))
