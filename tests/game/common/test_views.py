import re

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from game.common.model.history import History
from game.common.model.neuron_sum import neuron_sum
from game.common.view.chart import Chart, Plot, Series
from game.common.view.edges import draw_edges
from game.common.view.graph_layout import GraphLayout, Spot
from game.common.view.heatmap import Heatmap, HeatmapStyle
from game.common.view.shades import verdict
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.repaint import Repainter
from game.ui.theme import Theme
from nn import Network, Pass

THEME = Theme.load()


def painter(size):
    surface = pygame.Surface(size)
    surface.fill(THEME["panel"])
    return Painter(surface, 1, THEME)


def picture(field, style, size=(500, 500)):
    paint = painter(size)
    Heatmap(field).draw(paint, Box(0, 0, *size), 0, style)
    return pygame.surfarray.array3d(paint.surface).astype(int)


def circle(places):
    return (0.25 - np.square(places - np.float32((0.2, 0.3))).sum(axis=1))[None] * 30


@pytest.mark.parametrize("size", [(500, 500), (851, 333)])
def test_the_line_lies_within_a_pixel_of_the_true_boundary_and_has_no_gaps(size):
    with_line, without = (picture(circle, HeatmapStyle(line=line), size) for line in (True, False))
    across, down = np.nonzero((with_line - without)[..., 1] > 70)
    x, y = (across + 0.5) / size[0] * 2 - 1 - 0.2, 1 - (down + 0.5) / size[1] * 2 - 0.3
    assert np.abs(np.hypot(x, y) - 0.5).max() * min(size) / 2 < 1.3
    assert np.diff(np.sort(np.arctan2(y, x))).max() < 0.02


def test_hard_colours_have_no_shades_between():
    colours = np.unique(picture(circle, HeatmapStyle(hard=True, line=False)).reshape(-1, 3), axis=0)
    assert all(np.abs(np.array(THEME.fields) - colour).max(axis=1).min() <= 2 for colour in colours)


def test_only_unsure_places_shimmer():
    first, second = (
        picture(lambda places: places[None, :, 0] * 12, HeatmapStyle(shimmer=t)) for t in (0, 1.5)
    )
    change = np.abs(first - second).max(axis=(1, 2))
    assert 3 < change[235:265].max() < 30
    assert change[:80].max() == change[-80:].max() == 0


def test_sureness_is_the_lead_in_probability():
    scores = np.random.default_rng(0).normal(0, 3, (4, 50))
    chances = np.sort(softmax(scores, axis=0), axis=0)
    winners, sureness = verdict(scores)
    assert (winners == scores.argmax(axis=0)).all()
    np.testing.assert_allclose(sureness, chances[-1] - chances[-2])


@pytest.mark.parametrize("size", [(400, 400), (400, 130)])
def test_asking_at_fewer_places_leaves_the_line_where_it_is(size):
    asked = []

    def ring(places):
        asked.append(len(places))
        return 4 * np.tanh(3 * np.square(places).sum(axis=1) - 1)[None]

    pictures = []
    for style in (HeatmapStyle(100), HeatmapStyle(100, asked=40)):
        Heatmap(ring).draw(paint := painter(size), Box(0, 0, *size), 0, style)
        pictures.append(pygame.surfarray.array3d(paint.surface).astype(int))
    assert asked[1] < asked[0] / 4
    # A line that had moved by a quarter of a pixel would differ by this much.
    assert np.abs(pictures[0] - pictures[1]).max() < 45


@pytest.mark.parametrize(("weight", "is_broken"), [(2.0, False), (-2.0, True)])
def test_a_negative_edge_is_told_by_its_dashes(weight, is_broken):
    paint = painter((200, 100))
    draw_edges(paint, GraphLayout(Box(0, 0, 200, 100), (1, 1)), [np.array([[weight]])])
    along = {tuple(paint.surface.get_at((x, 50)))[:3] for x in range(60, 120)}
    assert (THEME["panel"] in along) == is_broken
    assert THEME["negative" if is_broken else "positive"] in along


@given(st.lists(st.integers(1, 32), max_size=6))
def test_neurons_never_overlap_and_each_can_be_tapped(hidden):
    box = Box(10, 10, 366, 274)
    layout = GraphLayout(box, (7, *hidden, 4))
    spots = [Spot(column, neuron) for column, size in enumerate(layout.sizes) for neuron in range(size)]
    tiles = [pygame.FRect(layout.neuron(spot.column, spot.neuron)) for spot in spots]
    assert [layout.pick(tile.center) for tile in tiles] == spots
    assert all(len(tile.collidelistall(tiles)) == 1 for tile in tiles)
    assert all(pygame.FRect(box.inset(-0.1)).contains(tile) for tile in tiles)


@given(st.integers(0, 10**6))
def test_a_printed_sum_survives_a_pencil(seed):
    def numbers(text):
        return [float(number.replace("−", "-")) for number in re.findall(r"−?\d+\.\d+", text)]

    rng = np.random.default_rng(seed)
    run = Pass(Network([5, 1]).randomize(rng), 1)
    run.forward(rng.normal(size=(1, 5)).round(1))
    working = neuron_sum(run, 1, 0, "abcde", shown=[1, 2])
    for term in working.terms[:2]:
        error = abs(np.prod(numbers(term.working)) - numbers(term.result)[0])
        assert error < (1e-9 if term.working.endswith("=") else 0.04)
    error = abs(sum(numbers(term.result)[0] for term in working.terms) - numbers(working.total.result)[0])
    assert (error < 1e-9) == (working.total.working == "=")
    assert error < 0.03


@pytest.mark.parametrize("scale", [1, 3])
def test_a_chart_that_is_mended_where_it_grew_looks_like_one_drawn_afresh(scale):
    pygame.font.init()
    history, rng = History(40), np.random.default_rng(3)

    def plot():
        epochs, losses, test_losses = history.table()
        series = [Series("train", "accent", epochs, losses), Series("test", "error", epochs, test_losses)]
        return Plot("epoch", "loss", series, 100)

    chart = Chart("chart", lambda: history.items[-1], plot, "").at(Box(0, 0, 400, 200))
    mended, afresh = (Painter(pygame.Surface((400 * scale, 200 * scale)), scale, THEME) for _ in range(2))
    chart.mount(mended)
    repainter, narrow, look = Repainter(), 0, None
    for epoch in [*range(120), 50, 51]:
        history.add((epoch, 0.99**epoch, np.nan if epoch in (70, 71) else rng.uniform(0.3, 0.9)))
        if look:
            narrow += chart.changed_since(look).w < 60
        look = chart.look()
        repainter.draw([chart], mended)
        Repainter().draw([chart], afresh)
        ours, theirs = (pygame.surfarray.array3d(each.surface).astype(int) for each in (mended, afresh))
        assert (np.abs(ours - theirs).max(axis=2) > 40).sum() < 10, epoch
    assert narrow > 80
