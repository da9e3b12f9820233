"""`sayso practice`: the robot chooses what to practise, sets up each try itself, and keeps what it learns.

| Job | File |
|---|---|
| The loop | `session` |
| Estimate and extrapolate each chance of success | `competence` |
| Which practice would help the robot's tasks most | `agenda` |
| A goal that leads to the try | `drills` |
| Which settings to try | `learner` |
| The files on disk, and the learning curve | `folder`, `curve` |
"""
