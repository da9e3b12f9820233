"""From the foreground of RGB-D frames to one blob of pixels (`blobs`) for each object.

| Step | File |
|---|---|
| Cut the foreground into superpixels that each lie on one object | `patches` |
| Build the region adjacency graph | `graph`, `boundaries` |
| Ask SAM, where depth and colour leave doubt | `sam_masks` |
| A trained network scores each pair of regions, and the likeliest merge | `features`, `merging` |
| In a single view, join the pieces of what a nearer object cuts in two | `occlusion` |
"""
