"""The check: a cross-encoder that reads an utterance beside its program.

It tells what kind of utterance it is, whether the program fits it, and which words the program leaves over.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from .. import hardware
from . import deberta
from .adapter import WEIGHTS
from .grammar import singulars
from .verdict import ACCOUNTED, FRAME, KINDS, LEFT_OVER, Verdict, in_words

FROZEN = 3
"""The lowest layers, which have no adapter."""
LONGEST_PROGRAM = 2000  # characters; the rest is not read
WORD = re.compile(r"\w+(?:['’.-]\w+)*|\S")
LEAST_SHARE = 0.3
"""A word is quoted as left over if it is at least this likely to be, compared with the likeliest."""
LEAST_QUOTED = 0.3
"""No words are quoted unless one is at least this likely to be left over."""


class Encoded(NamedTuple):
    tokens: list[int]
    roles: list[int]
    """2 in the utterance and 0 elsewhere, plus 1 if the token's word is on the other side too."""
    characters: list[int]
    """Where in the utterance each of its tokens ends, and -1 for the others."""


class Logits(NamedTuple):
    kinds: Tensor
    misfit: Tensor
    words: Tensor


class CrossEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self._published = load_file(deberta.base_folder() / "model.safetensors")
        self._tokenizer = Tokenizer.from_file(str(deberta.base_folder() / "tokenizer.json"))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True
        self.layers = nn.ModuleList(deberta.Layer(self._published, index) for index in range(deberta.LAYERS))
        self.roles = nn.Embedding(4, deberta.WIDTH)
        self.kinds, self.words = nn.Linear(2 * deberta.WIDTH, len(KINDS)), nn.Linear(deberta.WIDTH, 3)

    def encode(self, utterance: str, program: str, sighted: bool) -> Encoded:
        # A letter that grows in lower case is kept, so that the offsets hold.
        texts = in_words(program, sighted)[:LONGEST_PROGRAM], "".join(c.lower()[0] for c in utterance).replace("’", "'")
        words = [{i: word[0] for word in re.finditer(r"\w+", text) for i in range(*word.span())} for text in texts]
        forms = [{form for word in each.values() for form in (word, *singulars(word))} for each in words]
        encoding, roles, characters = self._tokenizer.encode(*texts), [], []
        for side, (_, end) in zip(encoding.sequence_ids, encoding.offsets, strict=True):
            word = "" if side is None else words[side].get(end - 1, "")
            roles.append(2 * (side == 1) + (side is not None and bool({word, *singulars(word)} & forms[1 - side])))
            characters.append(end - 1 if side == 1 else -1)
        return Encoded(encoding.ids, roles, characters)

    def forward(self, batch: Sequence[Encoded]) -> Logits:
        weight: Tensor = self.get_parameter("layers.0.norm.weight")
        tokens = pad_sequence([torch.tensor(each.tokens) for each in batch], batch_first=True)
        roles = pad_sequence([torch.tensor(each.roles) for each in batch], True, -1).to(weight.device)
        x, distances = deberta.embed(self._published, tokens).to(weight), deberta.distances(self._published).to(weight)
        for index, layer in enumerate(self.layers):
            x = layer(x + self.roles(roles.clamp(min=0)).to(x) if index == FROZEN else x, distances, roles < 0)
        x, said = x.float(), (roles >= 2)[..., None]
        with torch.autocast(x.device.type, enabled=False):
            kinds = self.kinds(torch.cat([x[:, 0], (x * said).sum(1) / said.sum(1).clamp(min=1)], -1))
            words = self.words(x)
        # A program fits unless some token, of either text, lacks its counterpart in the other.
        odds = words[..., LEFT_OVER] - words[..., [ACCOUNTED, FRAME]].logsumexp(-1)
        return Logits(kinds, odds.masked_fill(roles < 0, -torch.inf).logsumexp(-1), words)


class Checker:
    """`weights` is a folder written by `sayso train check`."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._network = network = CrossEncoder()
        trained = {name: tensor.float() for name, tensor in load_file(weights / "check.safetensors").items()}
        for name in (name.removesuffix(".lora_A.weight") for name in trained if name.endswith(".lora_A.weight")):
            matrix = network.get_parameter(f"{name}.weight")
            matrix.data = matrix.data.addmm(trained[f"{name}.lora_B.weight"], trained[f"{name}.lora_A.weight"])
        network.load_state_dict(trained, strict=False)
        network.layers.to(hardware.dtype())
        network.to(hardware.device())

    @torch.inference_mode()
    def judge(self, utterance: str, programs: Sequence[str], sighted: bool = False) -> list[Verdict]:
        """A verdict for each program. `sighted` is whether their writer saw the table, and so may use its names."""
        batch = [self._network.encode(utterance, program, sighted) for program in programs]
        kinds, misfit, words = (logits.cpu() for logits in self._network(batch))
        return [
            Verdict(
                dict(zip(KINDS, kinds[k].softmax(-1).tolist(), strict=True)),
                float((-misfit[k]).sigmoid()),
                *_parts(utterance, each.characters, words[k].softmax(-1)),
            )
            for k, each in enumerate(batch)
        ]


@cache
def load_checker(weights: Path = WEIGHTS) -> Checker:
    return Checker(weights)


def _parts(utterance: str, characters: Sequence[int], chances: Tensor) -> tuple[tuple[str, ...], str]:
    """The runs of left-over words, and the utterance without its frame. A word has the mean of its tokens' chances."""
    words = []
    for word in WORD.finditer(utterance):
        if tokens := [k for k, at in enumerate(characters) if word.start() <= at < word.end()]:
            words.append((word, chances[tokens].mean(0).tolist()))

    def runs(chosen: Sequence[bool]) -> list[str]:
        groups = (list(group) for keep, group in groupby(range(len(words)), chosen.__getitem__) if keep)
        texts = (utterance[words[run[0]][0].start() : words[run[-1]][0].end()].strip(" ,.;:!?\"'") for run in groups)
        return [text for text in texts if text]

    likeliest = max((chance[LEFT_OVER] for _, chance in words), default=0.0)
    left = [chance[LEFT_OVER] >= LEAST_SHARE * likeliest and likeliest >= LEAST_QUOTED for _, chance in words]
    bridged = [here or 0 < k < len(left) - 1 and left[k - 1] and left[k + 1] for k, here in enumerate(left)]
    return tuple(runs(bridged)), " ".join(runs([chance[FRAME] < 0.5 for _, chance in words]))
