"""What a goal that is seen to be met comes to: "done", unless something may have been missed, and what to add."""

from ..skills.call import to_set_down
from ..tools.progress.assess import Assessment
from ..tools.resolving.caveats import caveats, covered
from ..tools.wording import listed, named
from .context import Context
from .phrases import step_words
from .state import State, Update

OUT_OF_VIEW = "Part of the table is out of my cameras' view."


def conclusion(context: Context, state: State, whole: Assessment) -> Update:
    assert state.reading
    reading, belief, sentences = state.reading, state.belief, [state.reading.reply]
    if undone := [step_words(belief, to_set_down(f.thing, f.spot)) for f in whole.undone]:
        sentences.insert(0, f"I {listed(undone)}, but had to undo that for what came after.")
    if late := dict.fromkeys(i for ids in whole.progress.joined.values() for i in ids):
        sentences.insert(0, f"That includes {named(belief, late)}, which turned up meanwhile.")
    lids = [thing.id for thing in covered(belief, state.unresolved)]
    sentences += caveats(belief, lids)
    if state.surveyed and len(state.unviewed):
        sentences.append(OUT_OF_VIEW)
    reply = " ".join(filter(None, sentences))
    if reading.goal.clauses and reading.exhaustive and context.method.belief and (reading.covered or lids):
        return {"status": "failed", "reply": f"I cannot tell whether that is all. {reply}"}
    return {"status": "done", "reading": reading.model_copy(update={"reply": reply})}
