"""Many continuations of one prompt, packed so that a single forward pass scores them all."""

from collections.abc import Sequence

import torch


class Trie:
    """The options' tokens, with shared beginnings stored once.

    Feed `tokens` after the rest of the prompt, at positions `len(rest) + depths`, under `mask(len(rest))`, and hand
    the logits to `log_likelihoods`. The first token is `root`, the last of the prompt. An option's own last token
    predicts nothing, so it is not fed.
    """

    def __init__(self, root: int, options: Sequence[Sequence[int]]) -> None:
        tokens, depths = [root], [0]
        self._parents = [0]
        self.children: dict[tuple[int, int], int] = {}
        """The node that follows each (node, token). The root is node 0."""
        edges = []
        for index, option in enumerate(options):
            node = 0
            for depth, token in enumerate(option, start=1):
                edges.append((index, node, token))
                if depth == len(option):
                    break
                if (node, token) not in self.children:
                    self.children[node, token] = len(tokens)
                    tokens.append(token)
                    depths.append(depth)
                    self._parents.append(node)
                node = self.children[node, token]
        self.tokens = torch.tensor(tokens)
        self.depths = torch.tensor(depths)
        self._edges = torch.tensor(edges, dtype=torch.long).reshape(-1, 3)
        self._count = len(options)

    def mask(self, prefix: int = 0) -> torch.Tensor:
        """Shape (n, prefix + n), true where a token may attend: to the prefix, its ancestors and itself."""
        sees = torch.eye(len(self.tokens), dtype=torch.bool)
        for node, parent in enumerate(self._parents[1:], start=1):
            sees[node] |= sees[parent]
        return torch.cat([sees.new_ones(len(sees), prefix), sees], dim=1)

    def log_likelihoods(self, logits: torch.Tensor) -> torch.Tensor:
        """Each option's summed log-probability, from the logits at `tokens`, shape (n, vocabulary)."""
        logits = logits.float()
        option, node, token = self._edges.to(logits.device).T
        totals = torch.cat([rows.logsumexp(-1) for rows in logits.split(8)])  # A few rows stay in the CPU's cache.
        steps = logits[node, token] - totals[node]
        return logits.new_zeros(self._count).index_add_(0, option, steps)
