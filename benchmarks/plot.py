"""The plot of accuracy against speed."""

from collections.abc import Mapping
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

OURS, THEIRS = "#0b62c4", "#6b7280"


def plot(points: Mapping[str, tuple[float, float]], path: Path) -> None:
    """Each tool's milliseconds a page and its accuracy."""
    figure = Figure((7, 3.8), layout="constrained")
    axes = figure.subplots()
    for name, (cost, accuracy) in points.items():
        colour = OURS if name.startswith("codex") else THEIRS
        # The two runs of Codex score alike, so one is named on each side.
        side, shift = ("right", -8) if "structure" in name else ("left", 8)
        axes.scatter(cost, accuracy, 50, colour)
        axes.annotate(
            name, (cost, accuracy), (shift, -3), textcoords="offset points", ha=side, color=colour
        )
    costs = [cost for cost, _ in points.values()]
    axes.set(xscale="log", xlim=(min(costs) / 2, max(costs) * 4), ylim=(0, 1.03))
    axes.set_xlabel("CPU milliseconds a page (log scale)")
    axes.set_ylabel("Mean of title, body, headings,\ncaptions and tables")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": ""}):
        figure.savefig(path)
