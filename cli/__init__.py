"""The commands. They read options and show results; the work is done on the floors below.

`main` parses with `arguments/`, and only then imports the command's file from `commands/`. `page/` is what `ui` serves.
The commands share `display`, `advice`, `pictures` and `signals`. `keyboard` and `resuming` serve `run` and `chat`,
`elicitation` serves `mcp`, and `rehearsal` renders a prompt for `prompts`.
"""
