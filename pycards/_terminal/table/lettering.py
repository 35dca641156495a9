"""Letters three rows tall, for titles, banners and what is said loudly."""

ROWS = 3

# Five rows of dots each, from the top.
_LETTERS = {
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##.. #..#. #..#. #.##. .##.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "!": "# # # . #",
    "?": "##. ..# .#. ... .#.",
    "'": "# # . . .",
    "-": ".. .. ## .. ..",
    " ": ".. .. .. .. ..",
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}  # by the upper and the lower dot


def lettered(text: str, width: int) -> list[str]:
    """The text's rows, or none if it is too wide or has a character that is not here."""
    if not set(text.upper()) <= _LETTERS.keys():
        return []
    letters = [_LETTERS[character].split() for character in text.upper()]
    dots = [".".join(parts) for parts in zip(*letters, strict=True)]
    if len(dots[0]) > width:
        return []
    dots.append("." * len(dots[0]))
    rows = []
    for uppers, lowers in zip(dots[::2], dots[1::2], strict=True):
        pairs = zip(uppers, lowers, strict=True)
        rows.append("".join(_BLOCKS[upper + lower] for upper, lower in pairs))
    return rows
