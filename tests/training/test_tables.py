from random import Random

import numpy as np
import pytest

from codex.document import Cell, Table
from codex.tables.learned import decide
from codex.tables.learned.network import chances, items
from codex.tables.methods import auto

torch = pytest.importorskip("torch")

from codex.training.tables import train_networks, typeset_examples  # noqa: E402
from codex.training.tables.answers import answer  # noqa: E402
from codex.training.tables.fitting import Lesson, fit, scores_of  # noqa: E402
from codex.training.tables.houses import random_house  # noqa: E402
from codex.training.tables.inventing import Content, Entry  # noqa: E402
from codex.training.tables.matching import match_sheet  # noqa: E402
from codex.training.tables.typesetting import typeset  # noqa: E402

ENTRIES = [
    Entry("Drug", 0, 0, down=2),
    Entry("Dose taken each day", 1, 0, across=2),
    Entry("Low", 1, 1),
    Entry("High", 2, 1),
    Entry("Aspirin with a coating that dissolves slowly in the gut", 0, 2),
    Entry("75", 1, 2),
    Entry("300 ± 20", 2, 2),
    Entry("Warfarin", 0, 3),
    Entry("75", 1, 3),
    Entry("10", 2, 3),
]
CONTENT = Content(ENTRIES, header=2, invented=False)
TABLE = Table(
    id="t0",
    cells=[
        Cell(
            id="",
            row=e.row,
            col=e.col,
            row_span=e.down,
            col_span=e.across,
            text=e.text,
            header=e.row < 2,
        )
        for e in ENTRIES
    ],
)


def example(seed):
    random = Random(seed)
    return typeset(CONTENT, random_house(random, CONTENT), random)


@pytest.mark.parametrize("seed", range(6))
def test_the_right_answers_rebuild_the_table(seed):
    known = example(seed)
    grid = decide(known.sheet, lambda question: np.nan_to_num(answer(known, question)))
    assert grid.slots[grid.owner].tolist() == known.slots[known.cell].tolist()
    assert grid.header == 2


@pytest.mark.parametrize("seed", range(6))
def test_printed_words_are_matched_with_their_cells(seed):
    known = example(seed)
    other = Table(id="t1", cells=[Cell(id="", row=0, col=0, text="Dose")])
    assert match_sheet(known.sheet, [other, TABLE]).cell.tolist() == known.cell.tolist()


def test_numpy_gives_each_table_what_torch_gives_it_in_a_batch():
    random = np.random.default_rng(0)
    batch = [items([random.normal(size=(n, 5))], random.integers(4, size=n)) for n in (7, 1, 4)]
    lessons = [Lesson(one, one.features[:, :1] > 0, printed=False) for one in batch]
    weights = fit("net", lessons, steps=20)
    tensors = {name.removeprefix("net."): torch.from_numpy(a) for name, a in weights.items()}
    assert np.vstack([chances(weights, "net", one) for one in batch]) == pytest.approx(
        scores_of(tensors, batch, 0).sigmoid().numpy(), abs=1e-5
    )


def test_training_learns_to_find_columns():
    weights = train_networks(list(typeset_examples([TABLE], 50)), 60, lambda: None)
    assert [auto.cut(example(seed).sheet, weights).width for seed in range(3)] == [3, 3, 3]
