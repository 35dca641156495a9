"""Who is timed. The keys are those of the JSON."""

CONTENDERS = {"c": "C deck", "python": "Python deck", "list": "list", "numpy": "numpy"}
DECKS = "c", "python"

# What --layers times. "c" is the C deck as it is used, so it is named here for how a call arrives.
LAYERS = {
    "nodes": "linked list in Python",
    "python": "Python deck",
    "method": "method, then cffi",
    "cffi": "cffi alone",
    "c": "fast path",
    "list": "list",
}

# Each pair differs in one thing, so the ratio of their times is what that thing costs.
COSTS = {
    "the language": ("nodes", "c"),
    "the linked list": ("c", "list"),
    "cffi": ("cffi", "c"),
    "no fast path": ("method", "c"),
}
