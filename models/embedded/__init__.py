"""The small models that run with no key and no GPU.

Language   `language` is the model: `llama` with its `adapter`, run by `reader`. `search` decodes, within `grammar`
           and sped up by `drafts`.
Check      `check` reads an utterance beside its program, with `deberta`, and gives a `verdict`.
Vision     `vision` and `words` give features from SmolVLM. `sam` or `meta_sam` gives masks. `checkpoint` holds layers.
"""
