"""Which entity a link's text means, in Portuguese articles that neither the index nor training has seen.

python -m benchmarks.senses
"""

from collections.abc import Iterator
from dataclasses import replace

from anchortrans.backends import Source
from anchortrans.gather.bridges import gather_namesakes, gather_relatedness
from anchortrans.gather.mention import mention_of
from anchortrans.gather.name_models import NameModels
from anchortrans.model.ranker import Ranker
from anchortrans.model.scoring import identify
from anchortrans.pipeline.judge import Judge
from anchortrans.text import language
from anchortrans.training.articles import INDEX, SOURCE, TARGET, linked_mentions
from anchortrans.training.examples import first_evidence
from anchortrans.training.questions import Question, Veil, Veiled
from benchmarks.measure import REFERENCE, save

LINKS = 2500


def errors(judge: Judge, questions: list[Question], has_document: bool) -> Iterator[bool]:
    for question in questions:
        entry = question.entry if has_document else replace(question.entry, context="", companions=())
        evidence = first_evidence(judge, mention_of(entry, SOURCE, TARGET))
        gather_namesakes(evidence, judge.backends)
        gather_relatedness(evidence, judge.backends)
        yield [sense.entity.id for sense in identify(evidence, Ranker.shipped())[:1]] != [question.meant]


def main() -> None:
    with Source(index=REFERENCE.index(INDEX)).open(TARGET, SOURCE) as whole:
        backends = Veiled(whole)
        judge = Judge(backends, Ranker.shipped(), NameModels([], False, language(SOURCE), language(TARGET)))
        questions = [one for one in linked_mentions(REFERENCE, backends, "test", LINKS) if one.meant]
        figures: dict[str, float] = {"links": len(questions)}
        for has_anchors in (False, True):
            backends.draw(Veil(links=not has_anchors))
            for has_document in (False, True):
                label = " and ".join(["titles", *["anchors"] * has_anchors, *["document"] * has_document])
                figures[label] = round(100 * sum(errors(judge, questions, has_document)) / len(questions), 1)
    print(figures)
    save("senses", figures)


if __name__ == "__main__":
    main()
