"""The prompts: a Jinja template for each in this folder, shared `parts/`, and the embedded model's in `tuned/`.

`templates` renders and checks them. `docstrings` reads what a user's tool or skill tells a model.
"""
