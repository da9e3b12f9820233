"""The small models that run with no key and no GPU."""
