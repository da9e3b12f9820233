"""What a segmented object is: its box, form and colour, and the words that fit it.

| Job | File |
|---|---|
| Its box, form and colours, from measurements | `fitting`, `forms`, `colors` |
| An embedding of its pictures | `embedding` |
| How much it resembles the shipped examples of a noun | `resemblance` |
| How well any phrase fits it, against a vocabulary of everyday nouns | `words`, `nouns`, `modifiers` |
| The files of `sayso teach`, and the words loaded from them | `concepts`, `taught_words` |
| Its best name, by the embedded model or a hosted one | `naming`, `hosted` |
"""
