"""Asking the sources about a translation that the caller proposed."""

from anchortrans.backends import Backends
from anchortrans.gather.evidence import Evidence
from anchortrans.records import Anchor
from anchortrans.text import name_key, strip_qualifier


def gather_sightings(evidence: Evidence, backends: Backends) -> None:
    """Whose name it is, and where it is written."""
    mention, text = evidence.mention, evidence.mention.proposal
    if not text:
        return
    (evidence.owners[text],) = backends.bridges([text], mention.target.tag, mention.source.tag)
    # A live source has no exact question, but finds a spelling.
    found = backends.exact([text], mention.target.tag) or backends.near([text], mention.target.tag)
    evidence.sightings = [one for one in found if name_key(strip_qualifier(one.text)) == name_key(text)]
    for usage in backends.usages([text], mention.query):
        evidence.sightings += [
            Anchor(text, "", usage.documents, usage.documents, source=one.source, kind="text", quote=one.text)
            for one in usage.passages[:1]
        ]
