"""The table's colours.

They come from the fixed part of the 256-colour palette, which themes leave alone. Text on the
terminal's own background has a middle tone, which reads on both light and dark. Whatever colour
means is also said by a mark, by bold or by reverse, for NO_COLOR.
"""

_PLAYER_COLOURS = ("#0087d7", "#d75f00", "#af5fd7", "#008787", "#d75f87", "#878700")
CONFETTI = ("#ffd700", "#ff5f5f", "#5fd7ff", "#ff87ff", "#ffffff", "#87ff87")

STYLES = {
    "strong": "bold",
    "faint": "#808080",
    "prompt": "#0087d7 bold",
    "heart": "#ff0000",
    "gain": "#00875f bold",
    "loss": "#ff0000 bold",
    "news": "#000000 bg:#ffd75f bold",
    "chosen": "reverse bold",
    **{f"player{number}": colour for number, colour in enumerate(_PLAYER_COLOURS)},
    # The felt, and what lies on it
    "rim": "#ffffd7 bg:#875f00",
    "felt": "#ffffff bg:#005f00",
    "gold": "#ffd75f bold",
    "pale": "#afd7af",
    "plate": "#e4e4e4 bg:#262626",
    "backs": "#5fafff",
    "badge": "bg:#ffffff reverse bold",  # white, on the colour that it is given
    "lit": "#ffd75f bg:#000000 reverse bold",
    "bubble": "#000000 bg:#ffffd7",
    "caption": "#585858",
    **{f"confetti{number}": colour for number, colour in enumerate(CONFETTI)},
    # Cards
    "paper": "#000000 bg:#ffffff",
    "red": "#d70000",
    "unknown": "#808080",
    "joker": "#8700af bold",
    "back": "#ffffff bg:#005faf",
    "new": "bg:#ffffaf",
    "raised": "bg:#afffff bold",
    "edge": "#626262 nobold",
    "star": "#d75f00",
    "back edge": "#d7ffff",
    "back raised": "bg:#af5f00",
}
