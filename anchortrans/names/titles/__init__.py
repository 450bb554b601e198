"""English Wikipedia titles for foreign mentions, found through the name model."""

from anchortrans.names.titles.finder import TitleFinder, TitleMatch
from anchortrans.names.titles.title_list import TitleList

__all__ = ["TitleFinder", "TitleList", "TitleMatch"]
