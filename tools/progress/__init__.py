"""How far a goal is met, and which steps would advance it."""
