"""From pixels to objects and facts. Each row imports only from rows below it.

| Start at | Its job |
|---|---|
| `camera` | A look: RGB-D frames update the belief. It runs `cameras/`, `segmentation/` and `tracking/` in turn. |
| `photos/` | The same for one photograph of an unknown table |
| `plugins` | Adds a user's declared or taught predicates and words |
| `predicates/` | Visual predicates, such as "empty": keeps views of each thing, and asks a model about them |
| `marks/` | Keypoints for a motion (MOKA) |
| `teaching/` | Classifies things by the examples given to `sayso teach` |
| `tracking/` | Keeps each thing's id from look to look |
| `grouping/` | Joins segments that are one thing: a handle and its pot, the pieces of a handful |
| `recognition/` | An object's box, form, colours and name, and how well any phrase fits it |
| `segmentation/` | Cuts the foreground into one blob for each object |
| `cameras/` | Corrects poor frames, and finds their foreground |
| `numbering`, `tags` | Draw numbered outlines and labels on a picture |
| `arrays`, `chroma`, `heads`, `occupancy` | Shared: masks and points, colour, the small networks, a thing's volume |

Lengths are metres and angles degrees, in the table's frame, unless noted.
"""
