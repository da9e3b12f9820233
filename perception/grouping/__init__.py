"""Joins segments that are one thing, where that takes knowing their form or their name.

| Joins | File |
|---|---|
| A small part to the side of a larger thing, such as a pot's handle | `attachments` |
| Loose pieces, such as marbles, into one handful | `handfuls` |
| Parts that SigLIP recognises better together than apart | `parts` |
"""
