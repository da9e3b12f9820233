"""Instructions with their programs, for the embedded language model to train on.

examples draws them from grammar (the rules in phrases/), written (the lines in written/) and own (a user's lines),
and noise adds typing mistakes.
"""
