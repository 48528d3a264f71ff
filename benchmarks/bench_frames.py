"""A 120×36 frame, from arrays to Textual's strips."""

import asyncio
import subprocess
import sys
from pathlib import Path

import numpy as np
from textual.app import App
from textual_plot import HiResMode, PlotWidget

from labworks.engine.scene import Curve, Plot, Points, Regions, Window, geometry
from labworks.tui.canvas.look import Look
from labworks.tui.widgets.scene_view import SceneView

from frame_work import HEIGHT, LIMITS, WIDTH, sample, score
from timing import Comparison, race


class Stage(App):
    CSS = f"SceneView, PlotWidget {{ width: {WIDTH}; height: {HEIGHT}; }}"

    def compose(self):
        yield from (SceneView(), PlotWidget())


def ours(view, count):
    xy, groups = sample(count)
    xy, window = np.asfortranarray(xy), Window(*LIMITS)

    def frame():
        values = score(geometry.grid(window, 40, 64)).reshape(40, 64)
        regions = Regions(np.stack([values, -values]), window)
        view.draw(Plot([regions, Curve(geometry.boundaries(regions)), Points(xy, groups, "12")], window), Look())
        return [view.render_line(row) for row in range(HEIGHT)]

    return frame


def textual_plot(widget, count):
    xy, groups = sample(count)

    def frame():
        widget.clear()
        for group, colour in enumerate(("blue", "yellow")):
            widget.scatter(*xy[groups == group].T, marker_style=colour, hires_mode=HiResMode.BRAILLE)
        widget._render_plot()
        canvas = widget.query_one("#plot")
        return [canvas.render_line(row) for row in range(canvas.size.height)]

    return frame


async def compare():
    async with Stage().run_test(size=(WIDTH, 2 * HEIGHT)) as pilot:
        await pilot.pause()
        view, peer = pilot.app.query_one(SceneView), pilot.app.query_one(PlotWidget)
        peer.set_xlimits(*LIMITS[:2])
        peer.set_ylimits(*LIMITS[2:])
        assert all(
            any(strip.text.strip() for strip in frame()) for frame in (ours(view, 2000), textual_plot(peer, 2000))
        )
        return race(ours(view, 2000), textual_plot(peer, 2000)), race(ours(view, 200_000), ours(view, 2000))


def measure():
    (small, plain), (large, small_again) = asyncio.run(compare())
    # textual-plotext needs plotext 5, so it gets an environment of its own.
    command = ["uv", "run", "--quiet", "--isolated", "--no-project", "--python", sys.executable]
    command += ["--with", "textual-plotext,plotext<6,numpy", "python", Path(__file__).with_name("frame_work.py")]
    shaded = float(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
    yield Comparison("a shaded frame of 2,000 points", "textual-plotext", small, shaded, 25)
    yield Comparison("the same", "textual-plot, unshaded", small, plain, 8)
    yield Comparison("a shaded frame of 200,000 points", "our own of 2,000", large, small_again, 0.5)
