"""What a user's subclass of ``Deck`` needs, and to be pickled, what one of a game needs too."""

from types import MemberDescriptorType
from typing import Any


def subclass_attributes(instance: object) -> Any:
    """What a user's subclass of a deck or game added, in the form that pickle restores."""
    if type(instance).__module__.startswith("pycards."):
        return None
    slots = {}
    for cls in type(instance).__mro__:
        if cls.__module__.partition(".")[0] == "pycards":
            continue
        for name, member in vars(cls).items():
            if isinstance(member, MemberDescriptorType) and hasattr(instance, name):
                slots[name] = getattr(instance, name)
    others = dict(getattr(instance, "__dict__", {})) or None
    if slots:
        return others, slots
    return others


def start_empty(cls: type[Any]) -> None:
    """Gives a Python deck its store in ``__new__``, since a subclass may skip ``__init__``.

    The built-in classes do without, as a ``__new__`` would double the cost of making one.
    """
    inherited: Any = cls.__new__

    def new(deck_class: type[Any], /, *args: Any, **options: Any) -> Any:
        if inherited is object.__new__:
            deck = inherited(deck_class)
        else:
            deck = inherited(deck_class, *args, **options)
        try:
            object.__getattribute__(deck, "_store")  # hasattr would run a subclass's __getattr__
        except AttributeError:
            deck._store = deck_class._backend.new(b"")
        return deck

    cls.__new__ = staticmethod(new)


def check_comes_last(cls: type, pinned: type) -> None:
    """``CDeck`` and ``PyDeck`` have their own copies of ``Deck``'s methods, for speed. Before
    another subclass among the bases, those would hide its overrides."""
    order = cls.__mro__
    if pinned not in order:
        return
    hidden = order[order.index(pinned) + 1]
    if hidden is not pinned.__base__:
        raise TypeError(
            f"{pinned.__name__} would hide the methods of {hidden.__name__}: "
            f"write class {cls.__name__}({hidden.__name__}, {pinned.__name__})"
        )
