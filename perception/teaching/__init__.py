"""Classifies things by the examples that a user has given to `sayso teach`.

| Job | File |
|---|---|
| A taught word: ridge regression on SigLIP embeddings | `likeness` |
| A taught predicate: a Gaussian process on SmolVLM's features | `classifier` |
| The `Namer` and the `Judge` that apply them | `taught` |
"""
