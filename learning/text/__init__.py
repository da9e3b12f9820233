"""Training text for the embedded language model."""
