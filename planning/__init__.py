"""Goals as data, three-valued logic, the words for things and places, and PDDL search. Nothing here sees or moves."""
