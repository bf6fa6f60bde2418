import zipfile

import numpy as np
import pytest

from codex.errors import UsageError
from codex.learn.modelfile import Model, load_model, save_model

MODEL = Model("test/1", {"w": np.eye(2, dtype=np.float32), "b": np.arange(3)}, {"labels": ["é"]})


@pytest.fixture
def path(tmp_path):
    save_model(MODEL, tmp_path / "model.npz")
    return tmp_path / "model.npz"


def test_a_loaded_model_saves_to_the_same_bytes(path, tmp_path):
    model = load_model(path, "test/1")
    assert model.metadata == {"labels": ["é"]}
    assert model.arrays["w"].tolist() == [[1, 0], [0, 1]]
    save_model(model, tmp_path / "again.npz")
    assert (tmp_path / "again.npz").read_bytes() == path.read_bytes()


def test_another_kind_is_refused(path):
    with pytest.raises(UsageError, match="kind test/1"):
        load_model(path, "test/2")


def test_a_truncated_file_is_refused(path):
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(UsageError, match="cannot be read as a model"):
        load_model(path, "test/1")


def test_pickled_arrays_are_refused(path):
    with zipfile.ZipFile(path, "a") as archive, archive.open("objects.npy", "w") as file:
        np.save(file, np.array([{}], dtype=object))
    with pytest.raises(UsageError, match="cannot be read as a model"):
        load_model(path, "test/1")
