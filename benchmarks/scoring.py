"""Times the scoring of options by the embedded model's trie, by plainer passes, and by llama.cpp."""

import time
from argparse import ArgumentParser
from functools import partial
from itertools import islice, product
from statistics import median

import torch
from figures import publish
from llama_cpp import LlamaCpp, Options
from safetensors.torch import load_file
from torch import Tensor

from sayso.models import hardware
from sayso.models.embedded.adapter import ADAPTER, WEIGHTS
from sayso.models.embedded.kv_cache import CachedLlama
from sayso.models.embedded.llama import MergedLlama, load_tokenizer
from sayso.planning.vocabulary import COLORS

METHOD = """SmolLM2-135M without its adapter, with {precision} weights on both sides, on {threads} thread(s), as the
median of {repeats}. Each try begins with nothing cached and reads the prompt once. llama.cpp is compiled for this CPU
and called through its library, with no server. With its prompt cache it reads of each option only what differs from the
one before; batched, it reads 32 options in a pass."""


def problem(count: int) -> tuple[str, list[str]]:
    """SayCan's question: every thing to every other, in the smallest scene that gives `count` options."""
    size = next(n for n in range(2, 25) if n * (n - 1) >= count)
    things = [f"{color} {kind}" for color, kind in islice(product(COLORS, ("block", "bowl")), size)]
    pairs = [(thing, other) for thing, other in product(things, things) if thing != other][:count]
    prompt = f"Objects: {', '.join(things)}\nCommand: put all the blocks in the bowls of the same colour\nNext:\n"
    return prompt, [f'put("{a}", {"inside" if "bowl" in b else "on"}("{b}"))' for a, b in pairs]


def trie(model: MergedLlama, prompt: list[int], options: Options) -> Tensor:
    """What `EmbeddedModel.score` does."""
    return CachedLlama(model).log_likelihoods(prompt, options).cpu()


def one_pass_each(model: MergedLlama, prompt: list[int], options: Options) -> Tensor:
    return torch.cat([trie(model, prompt, [option]) for option in options])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--options", type=int, nargs="+", default=[30, 300])
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    precision = "F16" if hardware.packs_halves() else "BF16" if hardware.dtype() == torch.bfloat16 else "F32"
    model = MergedLlama({name: factor * 0 for name, factor in load_file(WEIGHTS / ADAPTER).items()})
    tokenizer, theirs, rows = load_tokenizer(), LlamaCpp(precision, torch.get_num_threads()), []
    for count in arguments.options:
        text, texts = problem(count)
        prompt, options = tokenizer.encode(text).ids, [tokenizer.encode(option).ids for option in texts]
        methods = {"Sayso's trie": partial(trie, model)}
        methods |= {"llama.cpp, prompt cache": theirs.prompt_cache, "llama.cpp, batched": theirs.batched}
        methods |= {"One pass each": partial(one_pass_each, model)} if count <= 30 else {}
        results = []
        for name, method in methods.items():
            scores, times = method(prompt, options[:2]), []
            for _ in range(arguments.repeats):
                wall, cpu = time.perf_counter(), time.process_time()
                scores = method(prompt, options)
                times.append((time.perf_counter() - wall, time.process_time() - cpu))
            wall, cpu = map(median, zip(*times, strict=True))
            results.append((wall, scores))
            row = {"Options": count, "Method": name, "Seconds": wall, "CPU seconds": cpu}
            apart = f"{(scores - results[0][1]).abs().max():.0e}"
            rows.append(row | {"Times the trie's": wall / results[0][0], "Log-likelihoods differ by at most": apart})
    method = METHOD.format(precision=precision, threads=torch.get_num_threads(), repeats=arguments.repeats)
    publish("speed-scoring", "Scoring options", method, rows)


if __name__ == "__main__":
    main()
