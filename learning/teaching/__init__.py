"""`sayso teach`: a user's word or predicate. `examples` collects the pictures, and `teach` fits and saves it."""
