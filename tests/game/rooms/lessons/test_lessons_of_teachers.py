"""Any lesson that passes the check can be played to its end, whatever its shape."""

from itertools import combinations
from unittest import mock

import msgspec
from hypothesis import assume, given
from hypothesis import strategies as st

from game.rooms.lessons.model.lesson import Lesson
from game.rooms.lessons.model.sums import tidy
from game.rooms.lessons.model.syllabus import Player
from game.rooms.lessons.model.validation import lesson_problems
from game.rooms.lessons.view.diagram import Diagram
from game.rooms.lessons.view.diagram_layout import overlap
from game.ui import text
from game.ui.geometry import Box
from tests.driver import Driver

numbers = st.sampled_from([-2, -1, -0.5, 0, 1, 2, 3])


@st.composite
def lessons(draw):
    sizes = draw(st.lists(st.sampled_from([1, 1, 2, 2, 3, 6]), min_size=2, max_size=5))

    def several(count):
        return draw(st.lists(numbers, min_size=count, max_size=count))

    def node(column, row):
        return {
            "name": f"node {column}.{row}",
            "weights": several(sizes[column - 1]),
            "bias": draw(st.none() | numbers),
        }

    end = draw(st.integers(1, len(sizes) - 1))
    name, weight = f"node {end}.0", {"from": f"node {end - 1}.0", "to": f"node {end}.0"}
    asks = draw(
        st.sampled_from(
            [{"values": [name]}, {"errors": [name]}, {"blames": [weight]}, {"updates": [weight], "rate": 1}]
        )
    )
    table = {
        "title": "{title}",
        "story": "<b>{0}</b> %s \0",
        "inputs": [{"name": f"node 0.{row}", "unit": "{unit}"} for row in range(sizes[0])],
        "layers": [[node(column, row) for row in range(sizes[column])] for column in range(1, len(sizes))],
        "middle_activation": draw(st.sampled_from(["linear", "relu"])),
        "output_activation": draw(st.sampled_from(["linear", "relu"])),
        "rounds": [{"inputs": several(sizes[0]), "targets": several(sizes[-1])}],
        "tasks": [{"kind": "predict", **asks}],
    }
    return msgspec.convert(table, Lesson)


def test_a_lesson_of_any_shape_is_laid_out_and_can_be_finished():
    paint = Driver().app.stage.paint

    @given(lessons())
    def play(lesson):
        assume(not lesson_problems(lesson))
        player, questions = Player(lesson), 0
        walk, diagram = player.attempt, Diagram(lambda: player.attempt).at(Box(370, 96, 882, 444))
        diagram.mount(paint)
        working = [slot for (kind, _owner), slot in diagram.layout.slots.items() if kind != "weight"]
        assert not any(overlap(a, b) for a, b in combinations([*working, *diagram.layout.nodes.values()], 2))
        for _ in range(5):
            diagram.draw(paint)
            while walk.reveal.moving:
                walk.reveal.tick()
            diagram.draw(paint)
            if question := walk.question:
                questions += 1
                assert not walk.answer("987") and walk.answer(tidy(walk.working.answer(question)))
            elif not player.finished:
                player.go_on()
        assert player.finished and questions == 1

    play()


def opened(tmp_path, middle_nodes, asks):
    """Two inputs, some middle nodes with a bias of −7, and one output."""
    middle = ", ".join(f'{{ name = "m{row}", weights = [2, 1], bias = -7 }}' for row in range(middle_nodes))
    file = tmp_path / "own.toml"
    file.write_text(f"""
        title = "Own"
        story = ""
        inputs = [{{ name = "a" }}, {{ name = "b" }}]
        layers = [[{middle}], [{{ name = "out", weights = {[1] * middle_nodes} }}]]
        rounds = [{{ inputs = [4, 1], targets = [3] }}]
        tasks = [{{ kind = "predict", {asks} }}]
    """)
    driver = Driver("lessons", str(file))
    driver.wait(6)
    return driver


def test_a_small_network_that_learns_still_shows_every_weight(tmp_path):
    driver = opened(tmp_path, 2, 'rate = 0.1, updates = [{ from = "bias", to = "m0" }]')
    assert not driver.widget("diagram").layout.cards
    driver.check_screen()


def test_a_large_network_shows_the_bias_that_its_question_needs(tmp_path):
    driver = opened(tmp_path, 6, 'values = ["m1"]')
    with mock.patch.object(text, "line", wraps=text.line) as line:
        driver.app.stage.redraw()
        driver.send()
    assert "bias −7" in {call.args[0] for call in line.call_args_list}
    driver.check_screen()
