"""`sayso teach`: a user's word or predicate, from a few pictures."""
