import numpy as np
import pytest
from rich.segment import Segment

from labworks.assignments.report.svg import svg
from labworks.engine.scene import (
    Axis,
    Band,
    Bars,
    Cells,
    Curve,
    Gallery,
    Labels,
    Marks,
    Plot,
    Points,
    Regions,
    Sheet,
    Window,
    chart,
    geometry,
)  # fmt: skip
from labworks.engine.scene.ticks import ticks
from labworks.tui.canvas.drawing import draw
from labworks.tui.canvas.look import Look

SQUARE = Window(-1, 1, -1, 1)
LOOKS = [Look(), Look("light", "few"), Look("sm-4"), Look(depth="none"), Look(braille=False)]


def text_of(drawing):
    return ["".join(segment.text for segment in line) for line in drawing.lines]


def cells_with(drawing, wanted):
    return np.array([(x, y) for y, line in enumerate(text_of(drawing)) for x, char in enumerate(line) if wanted(char)])


def is_braille(char):
    return "\u2800" < char <= "\u28ff"


def test_a_point_lies_where_the_ticks_and_the_mouse_say():
    drawing = draw(Plot([Points(np.array([[4.0, 20]]), np.array([1]))], Window(-3.3, 7.3, -11, 33)), 60, 20, Look())
    ((column, row),), lines = cells_with(drawing, "▲".__eq__), text_of(drawing)
    assert lines[row].lstrip().startswith("20┤")
    assert (lines[-2][column], lines[-1][column]) == ("┬", "4")
    assert drawing.area.point_at(column, row) == (pytest.approx(4, abs=0.1), pytest.approx(20, abs=1.3))


def test_at_equal_scale_a_circle_is_round():
    circle = Curve(geometry.ellipse(np.zeros(2), np.eye(2), 0.9))
    columns, rows = (
        np.ptp(cells_with(draw(Plot([circle], SQUARE, equal=True), 120, 36, Look()), is_braille), axis=0) + 1
    )
    assert columns == pytest.approx(2 * rows, abs=3)


def test_a_boundary_is_found_between_the_nodes():
    nodes = geometry.grid(SQUARE, 30, 30)
    radius = np.hypot(*nodes.T).reshape(1, 30, 30)
    line = geometry.boundaries(Regions(np.concatenate([0.7 - radius, 0 * radius]), SQUARE))
    line = line[np.isfinite(line[:, 0])]
    np.testing.assert_allclose(np.hypot(*line.T), 0.7, atol=0.003)
    assert len(np.unique(np.round(np.arctan2(*line.T) / np.pi * 6))) == 13


@pytest.mark.parametrize(
    ("axis", "low", "high", "texts"),
    [
        (Axis(), -0.3, 7.1, ["0", "2", "4", "6"]),
        (Axis(), 1e6 + 0.05, 1e6 + 0.35, ["1000000.1", "1000000.2", "1000000.3"]),
        (Axis(), 1e-7, 5e-6, ["1e−6", "2e−6", "3e−6", "4e−6", "5e−6"]),
        (Axis(whole=True), 0, 2, ["0", "1", "2"]),
        (Axis(share=True), 0, 0.21, ["0%", "5%", "10%", "15%", "20%"]),
        (Axis(log=True), -0.1, 3.2, ["1", "10", "100", "1000"]),
    ],
)
def test_ticks_are_round(axis, low, high, texts):
    assert [text for _place, text in ticks(axis, low, high * (1 + 1e-15), 5)] == texts


@pytest.mark.parametrize("look", [Look("mir-2"), Look(depth="none")])
def test_without_colour_shape_carries_the_class_even_in_a_crowd(look):
    xy = np.random.default_rng(0).uniform(-1, 1, (5000, 2))
    drawing = draw(Plot([Points(xy, (xy[:, 0] > 0).astype(int))], SQUARE), 80, 20, look)
    assert cells_with(drawing, "●".__eq__)[:, 0].max() <= cells_with(drawing, "▲".__eq__)[:, 0].min()
    assert all(segment.style is not None for line in drawing.lines for segment in line)


def test_in_256_colours_regions_are_distinct_greys():
    scores = geometry.grid(SQUARE, 8, 8)[:, 0].reshape(1, 8, 8) * [[[1]], [[-1]]]
    line = draw(Plot([Regions(scores, SQUARE)], SQUARE), 40, 12, Look(depth="few")).lines[5]
    papers = {segment.style.bgcolor.triplet for segment in line if segment.style.bgcolor}
    assert len(papers) == 2
    assert all(len(set(paper)) == 1 for paper in papers)


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("odd", [np.nan, np.inf, -np.inf, 1e308, 1e7, 0.0, 1e-320])
def test_no_number_can_break_a_drawing(look, odd):
    """plotext would abort the process on several of these."""
    xy = np.array([[0.5, 0.5], [odd, 0.1], [0.2, odd], [odd, -odd], [0.9, 0.3]])
    layers = [
        Regions(np.resize(xy, (2, 3, 3)), SQUARE),
        Cells(xy, SQUARE),
        Cells(xy, SQUARE, faint=True),
        Band(np.linspace(0.1, 1, 5), xy[:, 0], xy[:, 1]),
        Bars(np.linspace(0, 1, 6), xy[:, 0]),
        Points(xy, np.arange(5) - 1),
        Points(xy, np.arange(5), faint=True),
        Curve(xy, dashed=True),
        Marks(xy, "ring"),
        Labels(xy, ["漢字", "\x1b[31m", "", "long " * 30, "x"]),
    ]
    with np.errstate(all="ignore"):
        plots = [Plot(layers, SQUARE), chart(*layers), chart(*layers, x=Axis(log=True), y=Axis(log=True))]
    for plot in plots:
        assert "nan" not in svg(plot, 400, 300)
        for width, height in ((80, 24), (16, 5), (3, 2)):
            lines = draw(Gallery([plot], 1), width, height, look).lines
            assert [Segment.get_line_length(line) for line in lines] == [width] * height
            assert "\x1b" not in "".join(segment.text for line in lines for segment in line)


def test_a_table_that_does_not_fit_says_so():
    lines = text_of(draw(Sheet(["name", "value"], [["x" * 50, "1"]] * 30), 30, 8, Look()))
    assert max(map(len, lines)) <= 30
    assert "… +25" in lines[-1]


@pytest.mark.parametrize("spike", range(200, 210))
def test_a_bar_thinner_than_a_column_is_not_lost(spike):
    def picture(heights):
        scene = Plot([Bars(np.linspace(-1, 1, 401), heights)], SQUARE)
        return [[(segment.text, segment.style) for segment in line] for line in draw(scene, 40, 12, Look()).lines]

    assert picture(np.eye(400)[spike]) != picture(np.zeros(400))


def test_a_legend_too_long_for_one_edge_goes_on_along_the_other():
    names = [f"the curve number {index}" for index in range(6)]
    scene = chart(*(Curve(np.eye(2), index, name) for index, name in enumerate(names)), x=Axis("x"), y=Axis("y"))
    text = "".join(segment.text for line in draw(scene, 80, 14, Look()).lines for segment in line)
    assert [name for name in names if name not in text] == []
