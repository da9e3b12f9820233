"""The commands. They read options and show results; the work is done on the floors below.

`main` parses with `arguments`, and only then imports the command's module, which has the command's name but for:

run, chat            `talk`, with `keyboard` and `resuming`
eval, report         `evaluate`, which `launch` enters
serve, check-robot   `robots`
mcp                  `mcp_server`, with `elicitation`

`page` is what `ui` serves, and `rehearsal` renders a prompt for `prompts`. `display` and `advice` are shared.
"""
