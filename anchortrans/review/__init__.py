"""The local page on which a person checks results."""

from anchortrans.review.server import ReviewServer

__all__ = ["ReviewServer"]
