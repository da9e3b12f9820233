"""Where there is room among the perceived things. Three kinds of query need three levels of detail.

| File | A thing is | Answers |
|---|---|---|
| `outlines` | Its outline from above | Where on the table is there room for this thing? |
| `prisms` | That outline, extruded to its top | How far is the travelling hand from each thing? |
| `height_map` | Its heights on a 2 mm grid, hollows included | How low can the fingers and the palm go here? |
"""
