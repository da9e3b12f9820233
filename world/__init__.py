"""The core types: `Pose`, `Object` and `Belief`, a camera's `Frame`, predicates, and three-valued logic."""
