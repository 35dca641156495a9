"""Draws the comparison."""

from pathlib import Path

from matplotlib.figure import Figure


def draw_chart(ratios: dict[str, float], path: Path) -> None:
    figure = Figure(figsize=(8, 0.3 * len(ratios) + 1), layout="constrained")
    axes = figure.subplots()
    colours = ["#2b6cb0" if ratio >= 1 else "#c05621" for ratio in ratios.values()]
    bars = axes.barh(list(ratios), [ratio - 1 for ratio in ratios.values()], left=1, color=colours)
    axes.bar_label(bars, [f"{ratio:.2f}×" for ratio in ratios.values()], padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xscale("log")
    axes.set_xlim(min(*ratios.values(), 1) / 2.4, max(ratios.values()) * 2.4)
    axes.set_xticks([1, 2, 5, 10, 20], ["1×", "2×", "5×", "10×", "20×"])
    axes.minorticks_off()
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title("Speed of pycards against each rival")
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
