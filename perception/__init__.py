"""From pixels to objects and beliefs.

| Job | Start at | Which uses |
|---|---|---|
| What follows from geometry | `relations` | `drawers`, `parts` |
| A look: RGB-D frames update the belief | `camera` | the next five rows, in order, then `standing` and `surprises` |
| - Correct poor frames | `mending` | `calibration`, `retouching` |
| - Confirm known things | `evidence` | `chromas` |
| - Segment the other pixels | `segmentation/` | `attachments`, `handfuls` |
| - Tell form, colour and name | `recognition/` | `fitting`, `taught` |
| - Keep each thing's id | `tracking` | |
| Visual predicates, such as "empty" | `examiner` | `predicates`, `views`, `sight`, and a judge |
| - The judges | `embedded_predicates` | `glimpses`; or `asked_predicates`, `hosted_predicates` or `taught` |
| Keypoints for a motion (MOKA) | `marks`, `choice` | `masks`, `subtask`, and a chooser |
| - The choosers | `embedded_choice` | `mark_features`; or `hosted_choice` and `examples` |
| Annotated pictures | `drawing`, `numbering` | `tags` |
| A user's photograph | `photos` | `levelling`, `surface`, `regions`, `outlines`, `still` |

`heads` runs the small trained networks. Lengths are metres and angles degrees, in the table's frame, unless noted.
"""
