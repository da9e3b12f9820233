"""The words for things and for parts of the table."""

COLORS = ("red", "green", "blue", "yellow", "orange", "pink", "cyan", "brown", "gray", "purple", "white", "black")

COMMON_NOUNS = (
    *("block", "ball", "bowl", "cup", "mug", "plate", "tray", "bin", "basket", "can", "bottle", "sponge", "apple"),
    *("lemon", "banana", "pot", "lid", "drawer", "scale", "button", "brush", "hook", "marbles", "crumbs"),
    *("fruit", "food", "container", "dish", "toy", "drink", "tool"),
)
"""Those whose misspellings the embedded language model corrects. It copies any other noun as it was typed."""

# Each kind's usual length, width and height, in metres.
SIZES = {
    "block": (0.04, 0.04, 0.04),
    "ball": (0.03, 0.03, 0.03),
    "bowl": (0.14, 0.14, 0.04),
    "cup": (0.075, 0.075, 0.09),
    "mug": (0.105, 0.078, 0.08),
    "plate": (0.16, 0.16, 0.018),
    "tray": (0.22, 0.16, 0.02),
    "bin": (0.18, 0.15, 0.08),
    "basket": (0.19, 0.19, 0.06),
    "can": (0.052, 0.052, 0.085),
    "bottle": (0.05, 0.05, 0.14),
    "sponge": (0.08, 0.05, 0.028),
    "apple": (0.056, 0.056, 0.053),
    "lemon": (0.065, 0.043, 0.043),
    "banana": (0.14, 0.05, 0.03),
    "pot": (0.2, 0.164, 0.052),
    "lid": (0.172, 0.172, 0.042),
    "drawer": (0.19, 0.23, 0.073),
    "scale": (0.14, 0.11, 0.025),
    "button": (0.06, 0.06, 0.03),
    "brush": (0.16, 0.08, 0.03),
    "hook": (0.24, 0.08, 0.02),
    "marbles": (0.04, 0.04, 0.014),
    "crumbs": (0.055, 0.055, 0.012),
}
KINDS = tuple(SIZES)

# Open at the top: what is put there is inside.
HOLLOW = frozenset({"bowl", "cup", "mug", "plate", "tray", "bin", "basket", "pot", "drawer"})
# Round when seen from above. A mug or pot is its body, and its yaw is the way a handle points.
ROUND = frozenset({"ball", "bowl", "cup", "mug", "plate", "basket", "can", "bottle", "apple", "pot", "lid", "button"})
# Many small pieces that count as one thing.
LOOSE = frozenset({"marbles", "crumbs"})
# Long and thin, so that most of their box is empty. Their yaw points from the handle to the working end.
SLENDER = frozenset({"brush", "hook"})
# Fastened to the table. A drawer's yaw is the way that it opens.
FIXED = frozenset({"drawer", "button"})

CATEGORIES = {
    "fruit": frozenset({"apple", "lemon", "banana"}),
    "food": frozenset({"apple", "lemon", "banana"}),
    "container": frozenset({"bowl", "cup", "mug", "tray", "bin", "basket", "pot"}),
    "dish": frozenset({"bowl", "cup", "mug", "plate"}),
    "toy": frozenset({"block", "ball"}),
    "drink": frozenset({"can", "bottle"}),
    "tool": frozenset({"brush", "hook", "sponge"}),
}

# Metres, from the middle of the table top; +x is right and +y is top in the overhead picture.
WORK_AREA = ((-0.3, 0.3), (-0.22, 0.25))
TABLE = ((-0.45, 0.45), (-0.5, 0.62))

DIRECTIONS = {
    "left": (-1, 0),
    "right": (1, 0),
    "top": (0, 1),
    "bottom": (0, -1),
    "top left": (-1, 1),
    "top right": (1, 1),
    "bottom left": (-1, -1),
    "bottom right": (1, -1),
}
PLACES = {"middle": (0.0, 0.0)} | {name: (0.25 * x, 0.2 * y) for name, (x, y) in DIRECTIONS.items()}
