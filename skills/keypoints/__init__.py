"""The skill `use`: from keypoints chosen on a picture to a motion, as in MOKA.

| File | Does |
|---|---|
| `aim` | Chooses where a thing is slid to, and predicts the table afterwards |
| `marking` | Marks the candidate keypoints on a camera's picture |
| `deprojection` | Turns the chosen keypoints into motions in 3D |
| `tool` | Gives the held tool's shape, in the frame of its function point |
| `strokes`, `pouring` | Plan that point's path: slide, press, rub or pour |
| `motion` | Holds a planned motion, checks its reach, and runs it |
"""
