"""The robot's skills. Each samples attempts from a belief, rates their chances of success, and runs the chosen one.

What a skill is   skill, conditions, library (the registry), declare (a user's own), affordance (the chances)
Between stages    call (a `SkillCall`, and finding one by its effect), result (a `StepResult`)
The skills        pick, place, push, turn, weigh, drawer, lid, look, reach, use
Their samplers    grasps, room and packing (where to set things down), height_map (a height map to check them against)
Motion by marks   use calls aim, marking (asks the vision model) and removal (to 3D, by snapping, strokes and tipping)
                  for a `Motion`, which motion carries out
Moving the arm    arm, paths (the planner), maps (constraints), clearance (distances), watch (the scene meanwhile)
Practice          practice (the tries, and their use), space (what may be varied), region (which settings work)

Units are metres, degrees and seconds, in the table's frame. A *hand pose* is a row (x, y, z, yaw, tilt) for the tool
point, which lies between the finger tips. The *load* is the thing held, with what is on or in it. A *floor* is the
lowest height at which the tool point is free of collisions. Costs are in metres, so that they can be added.
"""
