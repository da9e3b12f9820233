"""Corrects poor frames, and says which of their pixels show things.

| Job | File |
|---|---|
| Estimate each camera's faults and undo them | `correction` |
| Correct its pose, by the table's plane and by ICP | `calibration` |
| Correct white balance, noise and holes in the depth | `filtering` |
| The pixels that rise from the table and are not the arm | `foreground` |
| The parts of the table that no camera sees | `coverage` |
"""
