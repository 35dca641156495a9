"""Checks somebody's own card.c against card.h, and times it. docs/your-card.md is its manual.

It needs only Python and a C compiler. `compiler` links the file to driver.c, `driver` has that
program make the calls in `cases`, `judge` says what is wrong with each, and `report` ranks that.
If the file does not compile, `other_header` looks for signs of another card.h.
"""
