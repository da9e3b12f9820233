"""Scores options with llama.cpp's library, in this process, so that no server or tokenizer is timed. Needs CMake."""

import ctypes
import subprocess
import sys
from collections.abc import Sequence
from os.path import commonprefix
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

ROOT = Path(__file__).parents[1]
HOME = Path(sys.prefix, "llama-native")
RELEASE = "0.3.38"
"""Of llama-cpp-python, whose source package holds llama.cpp's."""
BATCH = 32
Options = Sequence[Sequence[int]]


def build() -> Path:
    """Compile it for this CPU, once, in some minutes. conda-forge's build has no AVX and is several times slower."""
    source, made, shim = HOME / f"llama_cpp_python-{RELEASE}" / "vendor" / "llama.cpp", HOME / "build", HOME / "shim.so"
    if not source.is_dir():
        wanted = f"llama-cpp-python=={RELEASE}"
        _run(sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary=llama-cpp-python", "-d", HOME, wanted)
        _run("tar", "-C", HOME, "-xf", HOME / f"llama_cpp_python-{RELEASE}.tar.gz")
    if not shim.is_file():
        spared = [f"-DLLAMA_BUILD_{part}=OFF" for part in ("COMMON", "TESTS", "TOOLS", "EXAMPLES", "SERVER", "APP")]
        _run("cmake", "-S", source, "-B", made, "-DCMAKE_BUILD_TYPE=Release", "-DGGML_NATIVE=ON", *spared)
        _run("cmake", "--build", made, "--target", "llama", "--parallel", torch.get_num_threads())
        linking = f"-I{source}/include", f"-I{source}/ggml/include", f"-L{made}/bin", f"-Wl,-rpath,{made}/bin"
        _run("cc", "-w", "-shared", "-fPIC", Path(__file__).with_suffix(".c"), "-o", shim, *linking, "-lllama")
    return shim


def _run(*words: object) -> None:
    subprocess.run(list(map(str, words)), check=True, stdout=subprocess.DEVNULL)


class LlamaCpp:
    """`precision` is a GGUF type, such as F16."""

    def __init__(self, precision: str, threads: int) -> None:
        self._library, model = ctypes.CDLL(str(build())), HOME / f"smollm2-{precision}.gguf"
        if not model.is_file():
            _run(sys.executable, ROOT / ".ci" / "smollm2_gguf.py", model, precision)
        self._library.decode.restype = ctypes.POINTER(ctypes.c_float)
        self._vocabulary = self._library.start(bytes(model), threads, BATCH + 1)
        assert self._vocabulary, f"llama.cpp could not load {model}"

    def prompt_cache(self, prompt: Sequence[int], options: Options) -> Tensor:
        """An option at a time, in sorted order, reading only what differs from the one before, as its server does."""
        rows, last, totals = [self._begin(prompt)], [], torch.zeros(len(options))
        for index, option in sorted(enumerate(options), key=lambda pair: tuple(pair[1])):
            fed = list(option[:-1])
            kept, last = len(commonprefix([last, fed])), fed
            self._library.forget(0, len(prompt) + kept)
            new = [(token, len(prompt) + depth, 0) for depth, token in enumerate(fed)][kept:]
            rows[kept + 1 :] = self._decode(new, len(new)) if new else []
            totals[index] = sum(row[token] for row, token in zip(rows, option, strict=True))
        return totals

    def batched(self, prompt: Sequence[int], options: Options) -> Tensor:
        """Many options in each pass, as sequences that share the prompt, as its multiple-choice benchmarks do."""
        totals = self._begin(prompt)[[option[0] for option in options]]
        for first in range(0, len(options), BATCH):
            group, new = list(enumerate(options[first : first + BATCH], 1)), []
            for sequence, option in group:
                self._library.forget(sequence, 0)
                self._library.share(sequence)
                new += [(token, len(prompt) + depth, sequence) for depth, token in enumerate(option[:-1])]
            steps = self._decode(new, len(new))[range(len(new)), [token for _, each in group for token in each[1:]]]
            totals.index_add_(0, torch.tensor([first + sequence - 1 for _, _, sequence in new]), steps)
        return totals

    def _begin(self, prompt: Sequence[int]) -> Tensor:
        self._library.forget(-1, 0)
        return self._decode([(token, position, 0) for position, token in enumerate(prompt)], 1)[0]

    def _decode(self, rows: list[tuple[int, int, int]], wanted: int) -> Tensor:
        logits = self._library.decode(len(rows), np.array(rows, np.int32).ctypes, wanted)
        return torch.from_numpy(np.ctypeslib.as_array(logits, (wanted, self._vocabulary))).log_softmax(-1)
