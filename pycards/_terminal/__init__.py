"""Playing in a terminal: the dialogues, the two screens that show them, and saves.

Every command needs the few names here. The rest is slow to import, and is in ``_internal``.
"""

from .console import can_redraw, command_line, printable

__all__ = ["can_redraw", "command_line", "printable"]
