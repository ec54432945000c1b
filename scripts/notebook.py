"""Run examples/trees.ipynb and store its outputs in it: python scripts/notebook.py

It needs the `plot` extra, but not Jupyter. Unlike Jupyter, it stores no timings or versions, and it
keeps the pictures small, so the file changes only when a result does.
"""

import ast
import json
from base64 import b64encode
from contextlib import chdir, redirect_stdout
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any
from unittest.mock import patch

import matplotlib
import matplotlib.pyplot as plt
from PIL import Image

NOTEBOOK = Path(__file__).parent.parent / "examples" / "trees.ipynb"
_PICTURE_SIZE = (720, 720)
_PICTURE_COLOURS = 64


def run_notebook() -> dict[str, Any]:
    """Run every code cell, and return the notebook with the outputs filled in."""
    matplotlib.use("agg")
    notebook, names = json.loads(NOTEBOOK.read_bytes()), {}
    code_cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    with chdir(NOTEBOOK.parent):
        for count, cell in enumerate(code_cells, 1):
            cell["execution_count"] = count
            cell["outputs"] = _run_cell("".join(cell["source"]), names)
    return notebook


def _run_cell(source: str, names: dict[str, Any]) -> list[dict[str, Any]]:
    """Run one cell. Its outputs are what it prints, its figures and its final expression."""
    code, printed, shown = ast.parse(source), StringIO(), []
    last = code.body.pop().value if isinstance(code.body[-1], ast.Expr) else None

    def show_figure() -> None:
        plt.savefig(png := BytesIO(), format="png")
        plt.close()
        shown.append(_small_png(png.getvalue()))

    with redirect_stdout(printed), patch.object(plt, "show", show_figure):
        exec(compile(code, "<cell>", "exec"), names)
        result = last and eval(compile(ast.Expression(last), "<cell>", "eval"), names)
    if result is not None:
        shown.append(_representation(result))
    outputs = [{"output_type": "display_data", "data": data, "metadata": {}} for data in shown]
    if lines := printed.getvalue().splitlines(keepends=True):
        outputs.insert(0, {"output_type": "stream", "name": "stdout", "text": lines})
    return outputs


def _representation(result: Any) -> dict[str, Any]:
    """Return what a notebook shows for a value, keyed by its media type."""
    if hasattr(result, "_repr_png_"):
        return _small_png(result._repr_png_()[0])
    for method, media_type in [("_repr_html_", "text/html"), ("_repr_svg_", "image/svg+xml")]:
        if hasattr(result, method):
            return {media_type: getattr(result, method)().splitlines(keepends=True)}
    return {"text/plain": str(result).splitlines(keepends=True)}


def _small_png(png: bytes) -> dict[str, str]:
    """Return a picture as notebook data, with fewer pixels and colours."""
    image = Image.open(BytesIO(png)).convert("RGB")
    image.thumbnail(_PICTURE_SIZE)
    image.quantize(_PICTURE_COLOURS, Image.Quantize.FASTOCTREE).save(small := BytesIO(), "png")
    return {"image/png": b64encode(small.getvalue()).decode()}


if __name__ == "__main__":
    text = json.dumps(run_notebook(), indent=1, ensure_ascii=False, sort_keys=True)
    NOTEBOOK.write_text(text + "\n", "utf-8")
