"""card.c's linked list and algorithms in plain Python, to show what the language alone costs.

Only ``pycards bench --layers`` uses it. As in C, ``None`` ends a chain.
"""

from collections.abc import Iterable
from typing import Any

from ..._cards import Card

Chain = tuple["Node", "Node"]  # its head and its tail


class Node:
    __slots__ = ("next", "rank", "suit")

    def __init__(self, rank: int, suit: str | None) -> None:
        self.rank = rank
        self.suit = suit
        self.next: Any = None


class LinkedList:
    __slots__ = ("head", "size", "tail")

    def __init__(self, cards: Iterable[Card]) -> None:
        self.head: Any = None
        self.tail: Any = None
        self.size = 0
        for card in cards:
            add_to_bottom(self, Node(int(card.rank), str(card.suit)))


def deck_size(cards: LinkedList) -> int:
    return cards.size


def draw(cards: LinkedList) -> Node:
    top: Node = cards.head
    cards.head = top.next
    cards.size -= 1
    if cards.size == 0:
        cards.tail = None
    top.next = None
    return top


def add_to_bottom(cards: LinkedList, card: Node) -> None:
    if cards.tail is None:
        cards.head = card
    else:
        cards.tail.next = card
    cards.tail = card
    cards.size += 1


def insert_into_hand(hand: LinkedList, card: Node) -> None:
    rank = card.rank
    above = None
    below = hand.head
    while below is not None and below.rank <= rank:
        above = below
        below = below.next
    card.next = below
    if above is None:
        hand.head = card
    else:
        above.next = card
    if below is None:
        hand.tail = card
    hand.size += 1


def _middle(head: Node) -> Node:
    """The last card of the top half, which takes an odd card."""
    slow = head
    fast = head.next
    while fast is not None and fast.next is not None:
        slow = slow.next
        fast = fast.next.next
    return slow


def riffle(cards: LinkedList) -> None:
    if cards.size < 2:
        return
    middle = _middle(cards.head)
    upper = cards.head
    lower = middle.next
    middle.next = None
    while lower is not None:
        next_upper = upper.next
        next_lower = lower.next
        upper.next = lower
        lower.next = next_upper
        upper = next_upper
        lower = next_lower
    if cards.size % 2:
        cards.tail = middle


def _merge(left_chain: Chain, right_chain: Chain) -> Chain:
    """Ties take the left chain, which keeps the sort stable."""
    left, left_tail = left_chain
    right, right_tail = right_chain
    if right.rank < left.rank:
        head = right
        right = right.next
    else:
        head = left
        left = left.next
    last = head
    while left is not None and right is not None:
        if right.rank < left.rank:
            last.next = right
            right = right.next
        else:
            last.next = left
            left = left.next
        last = last.next
    if left is None:
        last.next = right
        return head, right_tail
    last.next = left
    return head, left_tail


def _merge_sort(head: Node, tail: Node) -> Chain:
    if head is tail:
        return head, tail
    middle = _middle(head)
    lower = middle.next
    middle.next = None
    return _merge(_merge_sort(head, middle), _merge_sort(lower, tail))


def sort(cards: LinkedList) -> None:
    cards.head, cards.tail = _merge_sort(cards.head, cards.tail)
