"""Backends that answer from memory."""

from anchortrans.records import Anchor, Page, Query

LONDON = Query("London", "en", "pt")
PAGE = Page("https://guia.example/londres", "Londres")


class Finder:
    def __init__(self, *pages):
        self.pages, self.queries = list(pages), []

    def search(self, query):
        self.queries.append(query)
        return self.pages


class Linker:
    def __init__(self, **counts):
        self.counts = counts

    def anchors(self, pages, language):
        return [Anchor(text, page.url, n, n, n) for page in pages for text, n in self.counts.items()]
