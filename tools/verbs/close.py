"""Push a drawer shut. If that cannot be done, it is shut by its handle."""

from ...planning.goal import Clause
from ...planning.job import Job
from ...skills.call import to_achieve
from ...world.belief import Belief
from ...world.objects import Object
from ...world.relations import AJAR
from ..next_steps import ClauseContext, Ranked
from ..session import Session
from ..stops import Refuse
from ..values import Act
from .verb import Verb, use


class Close(Verb):
    tool_comes_second = True

    def clause(self, session: Session, act: Act, thing: Object) -> Clause:
        if not thing.form.slides:
            raise Refuse(f"I cannot push the {thing.name} shut.")
        return use(session.future, Job(verb=self.name, thing=thing.id))

    def is_done(self, job: Job, thing: Object, belief: Belief, acted: bool) -> bool:
        return thing.opening <= AJAR

    def ways(self, job: Job, context: ClauseContext) -> Ranked:
        by_handle: Ranked = [(1, to_achieve(("shut",), job.thing))] if context.belief.held is None else []
        return super().ways(job, context) + by_handle


CLOSE = Close("close")
