"""Instructions with their programs, for the embedded language model to train on.

examples draws them from grammar (the rules in phrases/), written (the lines in written/) and own (a user's lines),
and noise adds typing mistakes. pairs makes the check's examples from those, with the rules in check/, the other verb
forms of inflection, and the wrong programs of mistakes.
"""
