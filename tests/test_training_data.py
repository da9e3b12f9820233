import numpy as np
import pytest

from sayso.learning.shipped.data.batches import collect, tabulated
from sayso.learning.shipped.marks import distinct_pictures


def test_collecting_carries_on_after_an_interruption(tmp_path):
    made = []

    def make(number):
        made.append(number)
        if len(made) == 2:
            raise KeyboardInterrupt
        return tabulated([("all", number), ("odd" if number % 2 else "all", number)])

    with pytest.raises(KeyboardInterrupt):
        collect(make, range(3), tmp_path)
    batch = collect(make, range(3), tmp_path)
    assert made == [0, 1, 1, 2]
    assert {name: table.tolist() for name, table in batch.items()} == {"all": [0, 0, 1, 2, 2], "odd": [1]}


def test_pictures_keep_their_order_so_that_a_seed_gives_the_same_weights_again():
    pictures = np.random.default_rng(0).integers(256, size=(12, 4, 4, 4), dtype=np.uint8)
    rows, which = distinct_pictures(np.repeat(pictures, 2, axis=0))
    assert rows.tolist() == list(range(0, 24, 2))
    assert which.tolist() == np.repeat(range(12), 2).tolist()
