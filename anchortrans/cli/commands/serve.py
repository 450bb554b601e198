"""`anchortrans serve`."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from anchortrans.cli.console import note
from anchortrans.cli.options import JudgeOptions
from anchortrans.errors import MissingExtraError
from anchortrans.net.loopback import LoopbackServer
from anchortrans.serve.glossary import ServedGlossary
from anchortrans.serve.http import create_app
from anchortrans.serve.tools import Tools


def serve(
    *,
    port: Annotated[int | None, Parameter(validator=validators.Number(gte=0, lte=65535))] = None,
    glossary: Path | None = None,
    to: str | None = None,
    source_language: Annotated[str, Parameter(name="--from")] = "en",
    glossary_encoding: str | None = None,
    options: JudgeOptions = JudgeOptions(),  # noqa: B008
) -> None:
    """Look up, annotate and check for a language model over MCP, or for a pipeline over HTTP.

    Each request names its languages. No name leaves this machine unless you give --online or name a live source.

    Example: `anchortrans serve --index ja-index --port 8766`

    Parameters
    ----------
    port
        Serve JSON on this port of 127.0.0.1, in place of MCP on standard input and output. With 0, any free one.
    glossary
        Your own terms, which come first: results (.jsonl), a table, TBX or TMX.
    to
        The language of the glossary's translations, if the file does not say.
    source_language
        The same for its names.
    glossary_encoding
        Of the glossary, if it is not UTF-8 or UTF-16.
    """
    if port is None and find_spec("mcp") is None:
        raise MissingExtraError.of("serve", "Without --port, `serve` speaks MCP, which")
    options.check_files(None, glossary)
    options.check_sources()
    terms = ServedGlossary(glossary, source_language, to, glossary_encoding) if glossary else None
    with Tools(options.for_passages, terms) as tools, suppress(KeyboardInterrupt):
        if port is None:
            from anchortrans.serve.mcp_server import create_server

            create_server(tools).run()
        else:
            server = LoopbackServer(create_app(tools), port)
            note(f"Serving /lookup, /annotate and /check at {server.url}\nCtrl-C stops.")
            server.run()
