import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.tables.methods import auto, cluster, partition, rules
from codex.tables.projection import valleys
from codex.tables.rulings import JOINT, Ruling, join_collinear
from codex.tables.sheet import Sheet

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
segments = st.lists(
    st.tuples(st.integers(0, 20), st.integers(0, 200), st.integers(4, 120)), max_size=12
).map(lambda rows: np.array([(10 * at, a, a + n) for at, a, n in rows], float).reshape(-1, 3))
words = st.tuples(
    st.sampled_from(["12", "of", "Dose", "(3)", "±"]), st.integers(1, 60), st.integers(1, 50)
)


def test_a_valley_is_found_under_a_stretch_that_spans_it():
    start, end = np.array([0.0] * 5 + [20.0] * 4), np.array([30.0] + [10.0] * 4 + [30.0] * 4)
    assert valleys(start, end).tolist() == [15]


@seeded
@given(segments)
def test_joined_rules_cover_their_pieces_and_leave_no_small_break(pieces):
    joined = join_collinear(pieces).tolist()
    for at, start, end in pieces.tolist():
        assert sum(y == at and a <= start and end <= b for y, a, b in joined) == 1
    for at, _, end in joined:
        assert not any(y == at and 0 <= a - end <= JOINT for y, a, _ in joined)


@seeded
@given(
    st.lists(st.lists(words, min_size=1, max_size=6), min_size=1, max_size=7),
    segments,
    segments,
    st.sampled_from([auto.cut, partition.cut, cluster.cut, rules.cut]),
)
def test_any_words_end_in_cells_that_do_not_overlap(rows, level, plumb, method):
    text, boxes, row_of = [], [], []
    for number, row in enumerate(rows):
        x = 0
        for word, gap, width in row:
            x += gap + width
            text.append(word)
            boxes.append((x - width, 12 * number, x, 12 * number + 8))
            row_of.append(number)
    none, bare = np.zeros(len(text), bool), Ruling(np.empty((0, 3)), np.empty((0, 3)))
    rules = Ruling(join_collinear(level), join_collinear(plumb))
    box, row = np.array(boxes, float), np.array(row_of)
    grid = method(Sheet(text, box, row, 0 * row, none, row, none, 10.0, rules, bare, np.empty(0)))

    assert sorted(set(grid.owner.tolist())) == list(range(len(grid.slots)))
    cover = np.zeros((grid.height, grid.width), int)
    for left, top, right, bottom in grid.slots.tolist():
        assert left < right and top < bottom
        cover[top:bottom, left:right] += 1
    assert cover.max() == 1
