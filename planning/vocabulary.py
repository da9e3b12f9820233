"""The words for things and for parts of the table."""

COLORS = ("red", "green", "blue", "yellow", "orange", "pink", "cyan", "brown", "gray", "purple", "white", "black")

KINDS = (
    *("block", "ball", "bowl", "cup", "mug", "plate", "tray", "bin", "basket"),
    *("can", "bottle", "sponge", "apple", "lemon", "banana"),
)

# Open at the top: what is put there is inside.
HOLLOW = frozenset({"bowl", "cup", "mug", "plate", "tray", "bin", "basket"})
# Round when seen from above. A mug is its body, and its yaw is the way its handle points.
ROUND = frozenset({"ball", "bowl", "cup", "mug", "plate", "basket", "can", "bottle", "apple"})

CATEGORIES = {
    "fruit": frozenset({"apple", "lemon", "banana"}),
    "food": frozenset({"apple", "lemon", "banana"}),
    "container": frozenset({"bowl", "cup", "mug", "tray", "bin", "basket"}),
    "dish": frozenset({"bowl", "cup", "mug", "plate"}),
    "toy": frozenset({"block", "ball"}),
    "drink": frozenset({"can", "bottle"}),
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
