"""Examples, batches and scores for the language model's adapter.

| Job | File |
|---|---|
| Prompts with their replies, in the training mixture | `examples` |
| Synthetic episodes, for the choice of the next step | `episodes`, `steps` |
| A user's own lines, mixed with replayed examples | `fine_tuning` |
| Sequence packing, and the forward pass over it | `batches` |
| Held-out scores, and the conformal threshold | `scores` |
"""
