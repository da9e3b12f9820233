"""The form of each kind that the naming head gives."""

from dataclasses import replace

from ..world.objects import BOX, Form

_DISH = Form(hollow=True, round=True)
FORMS = {
    **dict.fromkeys(("block", "sponge", "scale"), BOX),
    **dict.fromkeys(("ball", "apple"), Form(round=True, rolls=True)),
    **dict.fromkeys(("bowl", "basket"), _DISH),
    **dict.fromkeys(("cup", "plate"), replace(_DISH, tapered=True)),
    **dict.fromkeys(("tray", "bin"), Form(hollow=True)),
    **dict.fromkeys(("brush", "hook"), Form(slender=True)),
    "mug": replace(_DISH, handles=1),
    "pot": replace(_DISH, handles=2),
    "can": Form(round=True, flat_top=True),
    "bottle": Form(round=True),
    "lemon": Form(rolls=True),
    "banana": Form(),
    "lid": Form(round=True, lid=True),
    "drawer": Form(hollow=True, fixed=True, slides=True),
    "button": Form(round=True, fixed=True),
    "marbles": Form(loose=True),
    "crumbs": Form(loose=True),
}
