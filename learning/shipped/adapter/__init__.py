"""Examples, batches and scores for the language model's adapter."""
