"""Translate names from the anchor texts of links, with the evidence."""

import logging

__version__ = "0.1.0"

logging.getLogger(__name__).addHandler(logging.NullHandler())
