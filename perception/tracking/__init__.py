"""Keeps each object's identity from look to look.

| Step | File |
|---|---|
| Test whether a known thing is still in its place | `evidence` |
| Match new segments to missing things | `matching` |
| Extend a box over the parts that are occluded | `completion` |
| Forget the facts about things that somebody else has moved | `changes` |
"""
