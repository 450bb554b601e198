"""`anchortrans names`: train a name model, and translate with one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import App, Parameter, validators

from anchortrans.cli.console import ProgressBar, note
from anchortrans.cli.lines import Encoding, NamesFile, answer_lines
from anchortrans.errors import InputError
from anchortrans.files import check_writable
from anchortrans.limits import MAX_SPELLINGS
from anchortrans.records import EntityType, FormChoice
from anchortrans.text import Language, language
from anchortrans.text.scripts import converted

if TYPE_CHECKING:
    from anchortrans.names import NameModel

app = App(name="names", help="Train a name model, or translate names with one and no corpus.")


@app.command
def train(
    *pairs: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    lang: str,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    dev: Path | None = None,
    paper: bool = False,
    encoding: Annotated[str | None, Parameter(help="Of the tables, if it is not UTF-8.")] = None,
) -> None:
    """Learn to translate names between a language and English, both ways.

    Example: anchortrans names train pairs.tsv --lang ka -o ka.names

    Parameters
    ----------
    pairs
        Tables with the columns foreign, english and, if wanted, type (PER, LOC or ORG).
    lang
        The language of the foreign names.
    output
        The model file to write.
    dev
        A table of other pairs, a few hundred or more, to which the model's weights are fitted.
    paper
        Use the configuration of Tsai and Roth, without our additions.
    """
    from anchortrans.names import PAPER, Settings, read_pairs, train_name_model

    code = language(lang).code
    if not pairs:
        raise InputError("Name at least one table of pairs. See --help.")
    check_writable(output, [*pairs, dev])
    examples = [pair for path in pairs for pair in read_pairs(path, encoding)]
    held_out = read_pairs(dev, encoding) if dev else []
    with ProgressBar("Training") as progress:
        model = train_name_model(examples, code, PAPER if paper else Settings(), held_out=held_out, progress=progress)
    model.save(output)
    note(f"Learned from {len(examples):,} pairs, and wrote {output}.")


@app.command
def translate(
    file: NamesFile = None,
    *,
    source: Annotated[str, Parameter(name="--from")],
    to: str,
    model: Path | None = None,
    top: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=MAX_SPELLINGS))] = 1,
    probabilities: bool = False,
    form: FormChoice = "title",
    encoding: Encoding = None,
) -> int:
    """Spell names in another language. Prints each name, then its best spellings, with tabs between them.

    Example: echo "Marie Curie" | anchortrans names translate --from en --to ja --top 3

    Parameters
    ----------
    source
        The language of the names. This or --to must be English.
    to
        The language to translate into.
    model
        A model from `names train`. Default: the shipped model of the language.
    top
        How many spellings to print.
    probabilities
        Print each spelling's probability after it.
    form
        `title` spells a Wikipedia title, which may add a region or a word. `usage` keeps to the words of the name.
    """
    given, wanted = language(source), language(to)
    if (given.code == "en") == (wanted.code == "en"):
        raise InputError("A name model translates to or from English, so exactly one of --from and --to must be en.")
    loaded = name_model(model, given if wanted.code == "en" else wanted)
    direction = loaded.to_english if wanted.code == "en" else loaded.from_english
    if form == "usage":
        direction = direction.for_mentions

    def answer(name: str, type: EntityType | None) -> list[str]:
        spellings = [
            (converted(text, wanted), f"{chance:.4g}") for text, chance in direction.translate(name, type, top)
        ]
        return [field for spelling in spellings for field in (spelling if probabilities else spelling[:1])]

    return answer_lines(file, answer, encoding)


def name_model(path: Path | None, foreign: Language) -> "NameModel":
    """The model at the path, or else the shipped one."""
    from anchortrans.names import NameModel, shipped_languages

    model = NameModel.load(path) if path else NameModel.shipped(foreign.code)
    if model is None:
        raise InputError(
            f"No name model is shipped for {foreign.code}, only for {', '.join(shipped_languages())}. "
            "Make one with `anchortrans names train`, and pass it as --model."
        )
    if model.language != foreign.code:
        raise InputError(f"{path} is a model of {model.language}, not {foreign.code}. Check the language and --model.")
    return model
