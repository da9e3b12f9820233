"""PyBullet, without the banner that it prints when imported."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np


@contextmanager
def _silenced_stderr() -> Iterator[None]:
    saved = os.dup(2)
    with Path(os.devnull).open("w") as sink:
        os.dup2(sink.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


with _silenced_stderr():
    bullet: Any = import_module("pybullet")


def rotation_matrix(quaternion: Sequence[float]) -> np.ndarray:
    return np.reshape(bullet.getMatrixFromQuaternion(quaternion), (3, 3))


class Client:
    """PyBullet's functions, bound to one headless world."""

    def __init__(self) -> None:
        self._id = bullet.connect(bullet.DIRECT)

    def __getattr__(self, name: str) -> Any:
        bound = self.__dict__[name] = partial(getattr(bullet, name), physicsClientId=self._id)
        return bound
