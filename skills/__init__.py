"""The robot's skills. Each samples attempts from a belief, rates their chances of success, and runs the chosen one.

| Job | Files |
|---|---|
| The skills | `pick`, `place`, `push`, `turn`, `weigh`, `drawer`, `lid`, `look`, `reach`, `use` |
| Declaring one | `skill`, `conditions`, `parameters` (what practice may tune), `declare` (a user's own) |
| The registry | `library` |
| What passes between stages | `call` (`SkillCall`), `attempt` (`Attempt`), `result` (`StepResult`) |
| Moving the robot | `arm` |
| The learned chance of success | `affordance` |
| The parts of `use` | `marker` (asks the vision model), `keypoints/` (turns its choice into a motion) |
| Using what practice has learned | `tuning/` |

The geometry is in `motion/`, whose map gives the units and the terms.
"""
