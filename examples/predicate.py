"""A predicate that a vision-language model fills in.

sayso run "put the ripe fruit in the basket" --scene kitchen --vlm openai:NAME --plugin examples/predicate.py

A hosted model can be asked about any adjective with no plugin at all. Declaring one lets you word the question, and say
which view is needed and of which kinds it makes sense. The robot then looks before it answers, if it has to.
"""

import sayso

sayso.predicate(
    "ripe",
    "Is the {thing} ripe enough to eat, going by the colour of its skin?",
    view="any",
    kinds=["apple", "banana", "lemon"],
)

sayso.predicate("wet", "Is there any liquid at the bottom of the {thing}?", view="inside", kinds=["cup", "mug", "bowl"])
