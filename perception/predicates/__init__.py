"""Visual predicates, such as "empty": the views of an object, and the models that judge them."""
