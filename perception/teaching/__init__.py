"""Words and predicates that a user has taught."""
