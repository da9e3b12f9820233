"""Simulated scenes and tries to train on, labelled by the simulator.

| For | Files |
|---|---|
| All | `scenes` draws worlds, `viewpoints` renders them, and `batches` keeps the data on disk |
| Segmenting and naming | `tables`, with `procedural` objects, cut up into `object_samples` |
| Visual predicates | `predicate_scenes`, `predicate_variants` |
| Affordances | `tries` |
| Keypoints | `mark_scenes`, `mark_tries` |
"""
