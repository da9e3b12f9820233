"""Everything that learns.

| Folder | Command | Learns |
|---|---|---|
| `shipped/` | `sayso train` | The weights in `models/weights/` |
| `text/` | | Nothing itself: it generates the sentences that the language model and the check train on |
| `teaching/` | `sayso teach` | A user's word or predicate, from a few pictures |
| `practice/` | `sayso practice` | Better settings for the skills, on the user's own things |
"""
