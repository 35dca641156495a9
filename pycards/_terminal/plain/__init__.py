"""The plain screen: a line at a time, for pipes, scripts and screen readers."""

from .screen import PlainScreen

__all__ = ["PlainScreen"]
