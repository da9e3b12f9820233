import sayso


@sayso.tool
def footprint(thing: sayso.Thing) -> float:
    """How much of the table it covers, in square centimetres.
    [what is|what's|tell me|work out] the [footprint|area] of the red block => answer(footprint("red block"))
    how much [room|space|of the table] does the cup [take up|cover] => answer(footprint("cup"))
    """
    return round(thing.size[0] * thing.size[1] * 1e4, 1)
