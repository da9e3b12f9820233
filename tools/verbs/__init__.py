"""The verbs of the skill `use`, a file for each: what a command with it asks for, and how to see that it is done.

`verb` is their base class, `catalogue` lists them, and `sliding` has what `sweep` and `pull` share. The rest are
`wipe`, `press`, `pour`, `close`, and `by_part` for picking up by a part and putting on one.
"""
