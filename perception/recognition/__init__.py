"""What a segmented object is: its form, its colour, and the words that fit it.

| Job | File |
|---|---|
| Form and colour, from measurements | `forms`, `colors` |
| An embedding of its pictures | `embedding` |
| How much it resembles the examples of a word | `resemblance` |
| How well any phrase fits it, against a vocabulary of everyday nouns | `words`, `nouns` |
| The words that the user has taught, and how like their pictures it is | `taught_words`, `likeness` |
| Whether things that touch are the parts of one | `wholes` |
| Its best name, by the embedded model or a hosted one | `naming`, `hosted` |
"""
