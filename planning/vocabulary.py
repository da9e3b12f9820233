"""The words for colours, common things and parts of the table."""

COLORS = ("red", "green", "blue", "yellow", "orange", "pink", "cyan", "brown", "gray", "purple", "white", "black")

COMMON_NOUNS = (
    *("block", "ball", "bowl", "cup", "mug", "plate", "tray", "bin", "basket", "can", "bottle", "sponge", "apple"),
    *("lemon", "banana", "pot", "lid", "drawer", "scale", "button", "brush", "hook", "marbles", "crumbs"),
    *("fruit", "food", "container", "dish", "toy", "drink", "tool"),
)
"""Those whose misspellings the embedded language model corrects. It copies any other noun as it was typed."""

# Metres, from the middle of the table top; +x is right and +y is top in the overhead picture.
WORK_AREA = ((-0.3, 0.3), (-0.22, 0.25))
TABLE = ((-0.45, 0.45), (-0.5, 0.62))
MIDDLE = (0.1, 0.08)  # how far the middle of the table extends in x and y, as people speak of it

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
