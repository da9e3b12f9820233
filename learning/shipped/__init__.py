"""Trains the shipped weights: a file for each part of `sayso train`.

| Part | On data from |
|---|---|
| `affordances` | `data/tries` |
| `merging` | `data/tables` |
| `forms`, `words` | `data/object_samples` |
| `predicates` | `data/predicate_scenes`, `data/predicate_variants` |
| `marks` | `data/mark_tries` |
| `language` | `adapter/` |
| `check` | `learning/text/pairs` |

They share `network`, which fits and saves the small networks, and `calibration`.
"""
