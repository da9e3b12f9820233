"""Pull a far thing into reach with a hook, or a near one nearer. To pull a drawer is to open it."""

import numpy as np

from ...motion.free_space.outlines import within
from ...perception.recognition.words import matches
from ...planning.goal import Clause, Do
from ...planning.job import Job
from ...planning.parts import WITHIN_REACH
from ...skills.call import to_achieve
from ...world.belief import Belief
from ...world.objects import Object
from ...world.spot import Spot, rounded
from ...world.truth import Truth
from ..resolving.places import PEOPLE
from ..session import Session
from ..values import Act
from .sliding import SWEPT, check_on_table, nearest_spot
from .verb import Verb, use

HOOK = "hook"
NEARER = 0.1  # metres: how far a thing that is already within reach is pulled


class Pull(Verb):
    tool_comes_second = True

    def clause(self, session: Session, act: Act, thing: Object) -> Clause:
        belief = session.future
        if thing.form.slides:
            return Do(skill=to_achieve(("ajar",), thing.id).skill, things=(thing.id,))
        check_on_table(session, thing, self.name)
        places = [p for p in act.places if p.relation not in ("toward", "table") and p.name != "robot"]
        spot = nearest_spot(session, places, thing)  # those left out only mean nearer to the robot
        near = bool(within(thing.xy, WITHIN_REACH))
        if spot is None and near:
            way = PEOPLE["robot"] - thing.xy
            spot = Spot(relation="at", point=rounded(thing.xy + way / np.linalg.norm(way) * NEARER), tolerance=SWEPT)
        bare = near and not act.other and not any(matches(HOOK, t) is Truth.TRUE for t in belief.things.values())
        tool = None if bare else self.tool(session, act, HOOK)
        return use(belief, Job(verb=self.name, thing=thing.id, tool=tool, spot=spot))

    def is_done(self, job: Job, thing: Object, belief: Belief, acted: bool) -> bool:
        return bool(within(thing.xy, WITHIN_REACH))

    def moves(self, job: Job) -> bool:
        return True


PULL = Pull("pull")
