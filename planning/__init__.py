"""Three-valued logic and goals."""
