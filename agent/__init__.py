"""The graph, its state and its stages.

- `agent` is the public class, `graph` the loop, `state` and `context` what flows through it.
- The stages, in order: `observe`, `interpret`, `check`, `verify`, `propose`, `weigh`, `ground`, `act`, `recover`,
  `reply`. `foresight` gives the plan in words.
- `survey` looks at what no camera shows from rest, and `conclusion` says what a goal that is met comes to.
- Prompts: `briefing`, and `wording`, `lengths`, `directions` and `skill_verbs` for a tuned model.
- Task planning: `domain`, `plan`. Refining a plan with the skills' samplers: `refine`, `trials`, `obstructions`,
  `lookahead`.
- Stops and crashes: `interruption`, `resuming`, `journal`, `snapshot`.
- What a turn tells: `events`, `notes`, `result`.
- `sayso ground`, which needs no robot: `photograph`, `casting`, `grounding`.
"""
