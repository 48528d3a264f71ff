"""The frame that every plotting library is given. Run as a script, it prints textual-plotext's seconds for it."""

import asyncio

import numpy as np

from timing import race

WIDTH, HEIGHT = 120, 36
LIMITS = (-6, 6, -3.5, 3.5)


def sample(count):
    random = np.random.default_rng(count)
    groups = random.integers(2, size=count)
    return random.standard_normal((count, 2)) + np.array([[-1.5, -0.5], [1.5, 0.5]])[groups], groups


def score(xy):
    return 0.2 * xy[:, 1] ** 2 - xy[:, 0]


async def time_textual_plotext():
    from textual.app import App
    from textual_plotext import PlotextPlot

    class Stage(App):
        def compose(self):
            yield PlotextPlot()

    xy, groups = sample(2000)
    cells = np.stack(np.meshgrid(np.linspace(*LIMITS[:2], WIDTH), np.linspace(*LIMITS[2:], HEIGHT)), -1).reshape(-1, 2)
    async with Stage().run_test(size=(WIDTH, HEIGHT)) as pilot:
        widget = pilot.app.query_one(PlotextPlot)

        def frame():
            widget.plt.clear_data()
            for group, (tint, colour) in enumerate([((30, 46, 60), "blue"), ((54, 44, 23), "orange")]):
                widget.plt.scatter(*cells[(score(cells) < 0) == group].T.tolist(), marker="sd", color=tint)
                widget.plt.scatter(*xy[groups == group].T.tolist(), marker="braille", color=colour)
            widget.refresh()
            return [widget.render_line(row) for row in range(HEIGHT)]

        return race(frame, lambda: None)[0]


if __name__ == "__main__":
    print(asyncio.run(time_textual_plotext()))
