"""The PyBullet world and its scenes.

| Job | Start at | Which uses |
|---|---|---|
| The simulated robot, and the truth for judges | `simulation` | `machine`, `traces`, `rough`, `film` |
| A scene file, and the world built from it | `scene`, `world` | `bodies`, `layout`, `table`, `engine` |
| Each kind's shape and form | `catalogue` | `kinds`, `tool_kinds`, `mechanisms`, `meshes`, `decals`, `urdf` |
| A user's own mesh or URDF as a body | `own` | `assets/` |
| Serving it over rosbridge, and to a 3D viewer | `server`, `figure` | |
"""
