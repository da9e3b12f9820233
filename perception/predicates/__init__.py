"""Visual predicates, such as "empty": the views of an object, and the models that judge them.

| Job | File |
|---|---|
| The built-in predicates | `declared` |
| How much of a thing a frame shows; which views are kept | `visibility`; `views` |
| Choose a judge, and combine its answers into a fact | `evaluator` |
| Judge with the trained heads, which read `crops` | `embedded` |
| Judge by asking SmolVLM, or a hosted model | `asked`, `hosted` |
"""
