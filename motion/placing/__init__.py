"""Where a thing may be set down.

| File | Holds |
|---|---|
| `candidates` | Candidate positions for a spot, with their costs |
| `packing` | Layouts of several things in a tight vessel |
| `heaps` | Resting on a heap or against the wall, in a full vessel |
"""
