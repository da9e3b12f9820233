"""Model back ends. Each answers the two calls of `protocol`: score these options, and write this.

Choosing   `load` makes the model that `--model` names.
Calling    `recorded` adds a log, a cache and a budget. `replies` reads code or JSON from a reply, and asks again.
Hosted     `openai_api` and `anthropic_api`, over `endpoint` (keys, retries, errors), `scoring` (probabilities) and
           `images`.
Local      `embedded/`, with the shipped `weights/`, and `huggingface`. They use `trie`, `hardware` and `hub`.
Speech     `speech` turns a recording into words, for the page.
"""
