"""Times three exact ways to score options with the embedded model: `python benchmarks/scoring.py`."""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice, product

import torch
from figures import publish
from torch import Tensor
from torch.nn import functional as F

from sayso.models import hardware
from sayso.models.embedded.llama import Llama, Reader, block, load_tokenizer
from sayso.planning.vocabulary import COLORS

Options = Sequence[Sequence[int]]
BATCH = 64


def problem(count: int) -> tuple[str, list[str]]:
    """SayCan's question: every thing to every other, in the smallest scene that gives `count` options."""
    size = next(n for n in range(2, 25) if n * (n - 1) >= count)
    things = [f"{color} {kind}" for color, kind in islice(product(COLORS, ("block", "bowl")), size)]
    pairs = [(thing, other) for thing, other in product(things, things) if thing != other][:count]
    prompt = f"Objects: {', '.join(things)}\nCommand: put all the blocks in the bowls of the same colour\nNext:\n"
    return prompt, [f'put("{a}", {"inside" if "bowl" in b else "on"}("{b}"))' for a, b in pairs]


def run(model: Llama, tokens: Tensor, start: int, attend: Callable[..., Tensor]) -> Tensor:
    rotation = model.rotation(torch.arange(start, start + tokens.shape[1], device=tokens.device)[None])
    x = model.embedding[tokens]
    for index, layer in enumerate(model.layers()):
        x = block(x, layer, rotation, partial(attend, index))
    return x


def causal(_: int, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
    return F.scaled_dot_product_attention(queries, keys, values, is_causal=True, enable_gqa=True)


def likelihood(model: Llama, hidden: Tensor, answers: Tensor) -> Tensor:
    return model.logits(hidden).float().log_softmax(-1).gather(-1, answers[..., None]).sum((-2, -1))


def one_pass_each(model: Llama, prompt: Sequence[int], options: Options) -> Tensor:
    """Logits are computed for the option's tokens only."""
    totals = []
    for option in options:
        tokens = torch.tensor([[*prompt, *option]], device=model.embedding.device)
        hidden = run(model, tokens[:, :-1], 0, causal)
        totals.append(likelihood(model, hidden[:, -len(option) :], tokens[:, -len(option) :]))
    return torch.cat(totals)


def cached_prefix(model: Llama, prompt: Sequence[int], options: Options) -> Tensor:
    """The prompt is read once. Options of one length are batched together, so nothing is padded."""
    device, cache = model.embedding.device, []

    def keep(index: int, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        cache.append((keys, values))
        return causal(index, queries, keys, values)

    def reuse(index: int, queries: Tensor, *new: Tensor) -> Tensor:
        keys, values = (
            torch.cat([old.expand(len(part), -1, -1, -1), part], 2) for old, part in zip(cache[index], new, strict=True)
        )
        sees = torch.ones(queries.shape[2], keys.shape[2], dtype=torch.bool, device=device).tril(len(prompt))
        return F.scaled_dot_product_attention(queries, keys, values, sees, enable_gqa=True)

    first = model.logits(run(model, torch.tensor([prompt], device=device), 0, keep)[0, -1]).float().log_softmax(-1)
    totals = first[[option[0] for option in options]]
    for length in {len(option) for option in options}:
        for group in torch.tensor([i for i, option in enumerate(options) if len(option) == length]).split(BATCH):
            tokens = torch.tensor([options[i] for i in group.tolist()], device=device)
            totals[group] += likelihood(model, run(model, tokens[:, :-1], len(prompt), reuse), tokens[:, 1:])
    return totals


def trie(model: Llama, prompt: Sequence[int], options: Options) -> Tensor:
    """What `EmbeddedModel.score` does, with nothing cached from an earlier call."""
    return Reader(model).log_likelihoods(prompt, options)


@torch.inference_mode()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--options", type=int, nargs="+", default=[30, 300])
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    model, tokenizer = Llama.load(hardware.device(), hardware.dtype()), load_tokenizer()
    rows = []
    for count in arguments.options:
        text, texts = problem(count)
        prompt, options = tokenizer.encode(text).ids, [tokenizer.encode(option).ids for option in texts]
        results = []
        for method in (trie, cached_prefix, one_pass_each):
            scores, times = method(model, prompt, options[:2]), []
            for _ in range(arguments.repeats):
                began = time.perf_counter()
                scores = method(model, prompt, options).cpu()
                times.append(time.perf_counter() - began)
            results.append((statistics.median(times), scores))
            seconds, ratio = results[-1][0], results[-1][0] / results[0][0]
            difference = (scores - results[0][1]).abs().max()
            name = method.__name__.replace("_", " ")
            row = {"Options": count, "Prompt tokens": len(prompt), "Method": name, "Seconds": seconds}
            rows.append(row | {"Times the trie's": ratio, "Largest difference in log-likelihood": f"{difference:.0e}"})
    about = f"""From a cold start, as the median of {arguments.repeats}, on {hardware.device()} in {hardware.dtype()}
    with {torch.get_num_threads()} threads. The trie's lead over one pass each grows with the prompt, which is short
    here."""
    publish("scoring", "Scoring options", about, rows)


if __name__ == "__main__":
    main()
