"""Where there is room among the perceived objects. Three kinds of query need three levels of detail.

| File | An object is | Answers |
|---|---|---|
| `outlines` | Its outline from above | Where on the table is there room for this object? |
| `prisms` | That outline, extruded to its top | How far is the travelling hand from each object? |
| `height_map` | Its heights on a 2 mm grid, hollows included | How low can the fingers and the palm go here? |
"""
