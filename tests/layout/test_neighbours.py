import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.geometry import Box, turn_boxes
from codex.layout.neighbours import components, pairs_within
from codex.layout.order import reading_order
from codex.layout.types import Line

quick = settings(max_examples=60, derandomize=True, deadline=None)
places = st.integers(0, 500)
boxes = st.builds(
    lambda x, y, width: Box(x, y, x + width, y + 10), places, places, st.integers(0, 100)
)


@quick
@given(st.lists(places, max_size=20), st.integers(0, 100))
def test_pairs_within_finds_every_pair(values, reach):
    column = np.array(values, float)
    found = zip(*pairs_within(column, column - reach, column + reach), strict=True)
    assert sorted(found) == [
        (i, j) for i, a in enumerate(values) for j, b in enumerate(values) if abs(a - b) <= reach
    ]


@quick
@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=15))
def test_components_name_each_group_by_its_lowest_member(links):
    groups = [{item} for item in range(12)]
    for a, b in links:
        joined = groups[a] | groups[b]
        for item in joined:
            groups[item] = joined
    a, b = np.array(links, int).reshape(-1, 2).T
    assert components(12, a, b).tolist() == list(map(min, groups))


@quick
@given(boxes, st.integers(0, 3))
def test_turning_a_page_back_restores_its_boxes(box, turns):
    size = (600, 800)
    turned = turn_boxes(np.array([box]), turns, *size)
    assert turn_boxes(turned, -turns, *size[:: -1 if turns % 2 else 1]).tolist() == [list(box)]


@quick
@given(st.lists(boxes, max_size=25))
def test_reading_order_keeps_every_line_once(placed):
    lines = [
        Line("text", box, box.bottom, 10, 0, np.zeros(4, int), range(1), drawn)
        for drawn, box in enumerate(placed)
    ]
    ordered = reading_order([[line] for line in lines])
    assert sorted(line.drawn for (line,) in ordered) == list(range(len(lines)))
