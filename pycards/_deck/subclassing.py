"""What a user's subclass of ``Deck`` needs. Nothing here changes any other class."""

from collections.abc import Iterable
from types import MemberDescriptorType, MethodType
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


def uncover_overrides(cls: type, pinned: type, copied: Iterable[str]) -> None:
    """Lets ``class Mine(CDeck, Hand)`` reach the overrides in ``Hand``.

    For speed, the pinned class (``CDeck`` or ``PyDeck``) has its own copies of some of ``Deck``'s
    methods, and they would hide those of ``Hand``. So ``Mine`` gains a base just before the pinned
    class, which sends each of those names past it.
    """
    order = cls.__mro__
    if pinned not in order:
        return
    place = order.index(pinned)
    hides_nothing = order[place + 1] is pinned.__base__
    has_a_bypass = "_is_bypass" in vars(order[place - 1])
    if hides_nothing or has_a_bypass:
        return
    names = {"__module__": pinned.__module__, "__slots__": (), "_is_bypass": True}
    bypass = type(f"{pinned.__name__}Bypass", (pinned,), names)
    for name in copied:
        setattr(bypass, name, _Bypassed(name, bypass))
    earlier = [base for base in cls.__bases__ if order.index(base) < place]
    later = cls.__bases__[len(earlier) :]
    cls.__bases__ = (*earlier, bypass, *later)


class _Bypassed:
    """A method that is looked up as if the pinned class had no copy of it."""

    def __init__(self, name: str, bypass: type) -> None:
        self._name = name
        self._bypass = bypass

    def __get__(self, deck: object, cls: type) -> Any:
        if isinstance(deck, type):  # how inspect.signature binds a class's __init__
            return MethodType(self.__get__(None, deck), deck)
        order = cls.__mro__
        following = order[order.index(self._bypass) + 1]
        is_pinned_next = following is self._bypass.__base__  # and not an override, or a bypass
        last_skipped = following if is_pinned_next else self._bypass
        owner = cls if deck is None else deck
        return getattr(super(last_skipped, owner), self._name)
