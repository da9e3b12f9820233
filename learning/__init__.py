"""Everything that learns: `sayso train`, `sayso teach` and `sayso practice`.

Part          Trained by     On data from
affordances   affordances    tries
naming        naming         scenes
predicates    predicates     predicate_scenes, predicate_dressing, viewpoints
marks         marks          mark_scenes, mark_tries
language      language       language_examples (of text/, language_episodes and language_steps), language_lesson
check         check          text/pairs

The first five share batches (data on disk), network (fitting) and calibration. teaching and teaching_examples learn
a user's kind or predicate from a few pictures, and practice/ improves the skills on the user's own things.
"""
