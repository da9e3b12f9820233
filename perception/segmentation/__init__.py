"""From RGB-D frames to one blob of pixels for each object.

| Step | File |
|---|---|
| Which pixels rise from the table | `foreground` |
| Cut them into patches that are each on one object | `patches` |
| What is known of each region, and of each pair of neighbours | `graph`, `boundaries` |
| SAM's opinion, where depth and colour leave doubt | `sam_masks` |
| A trained network merges regions into objects | `merging` |
| In a single view, the pieces of what a nearer object cuts in two are joined | `occlusion` |
"""
