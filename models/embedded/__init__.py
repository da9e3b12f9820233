"""The small models that run with no key and no GPU.

Language   `language` is the model: `llama` with its `adapter`, run by `kv_cache`. `search` decodes, within `grammar`
           and sped up by `drafts`.
Check      `check` reads an utterance beside its program, with `deberta`, and gives a `verdict`.
Naming     `siglip` embeds pictures and phrases.
Masks      `sam` or `meta_sam`, behind the interface in `segmenter`.
SmolVLM    `vision` gives features of crops, `words` embeds phrases, and `vqa` answers yes-or-no questions.

`checkpoint` applies the layers of the vision models.
"""
