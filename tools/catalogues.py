"""Collects the bot's English into `messages.pot`, and brings each translation into step with it.

`python -m tools.catalogues` updates them; with a language code, it also adds that language.
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, pofile

import carcassonne_bot
from carcassonne_bot.chat import registry
from carcassonne_bot.chat.features import referee
from carcassonne_bot.text.locale import CATALOGUES

SOURCE = Path(carcassonne_bot.__file__).parent
TEMPLATE = CATALOGUES / "messages.pot"

_HEADER = """\
# The sentences of carcassonne-bot. `make catalogues` writes this file.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""


class Entry(NamedTuple):
    english: str | tuple[str, str]  # or its singular and plural
    context: str | None
    origin: str
    values: set[str] | None = None  # the placeholders that the call fills, where that is known


def entries() -> Iterator[Entry]:
    for path in sorted(SOURCE.rglob("*.py")):
        yield from entries_in(path.read_text("utf-8"), path.relative_to(SOURCE).as_posix())
    yield from _command_entries()
    for topic, english in referee.translatable_texts():
        yield Entry(english, None, f"referee.toml/{topic}")


def entries_in(source: str, origin: str) -> Iterator[Entry]:
    """Babel's own extractor would miss a call that is nested in another's arguments."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = ast.unparse(call.func).split(".")
        texts = [arg.value if isinstance(arg, ast.Constant) else None for arg in call.args]
        names = {keyword.arg for keyword in call.keywords}
        values = None if None in names else names  # a `**mapping` has no name, and could fill any
        match function, texts:
            case [*_, "tr" | "_tr"], [str(english)]:
                yield Entry(english, None, origin, values)
            case [*_, "tr" | "_tr", "context"], [str(context), str(english)]:
                yield Entry(english, context, origin, values)
            case [*_, "tr" | "_tr", "plural"], [str(one), str(several), _]:
                with_n = None if values is None else {"n", *values}
                yield Entry((one, several), None, origin, with_n)
            case ["later"], [str(english), *context]:
                yield Entry(english, context[0] if context else None, origin)


def _command_entries() -> Iterator[Entry]:
    for group in registry.command_groups():
        yield Entry(group.description, None, f"/{group.name}")
        for command in group.commands:
            origin = f"/{group.name}.{command.name}"
            yield Entry(command.description, None, origin)
            for option in command.parameters:
                texts = [option.description, *(choice.name for choice in option.choices)]
                yield from (Entry(text, None, origin) for text in texts)


def template() -> Catalog:
    catalogue = Catalog()
    for english, context, origin, _ in entries():
        catalogue.add(english, context=context, locations=[(origin, 0)])
    return catalogue


def wanted_files() -> dict[Path, str]:
    """What each file should hold. Without dates or line numbers, only new words change it."""
    current = template()
    files = {TEMPLATE: _HEADER + _text(current, omit_header=True)}
    for path in CATALOGUES.glob("*.po"):
        with path.open("rb") as file:
            translation = pofile.read_po(file, path.stem)
        translation.update(current, update_creation_date=False)
        files[path] = _text(translation)
    return files


def _text(catalogue: Catalog, *, omit_header: bool = False) -> str:
    out = io.BytesIO()
    pofile.write_po(
        out,
        catalogue,
        width=100,
        omit_header=omit_header,
        include_lineno=False,
        ignore_obsolete=True,
    )
    return out.getvalue().decode()


def main(new_languages: list[str]) -> None:
    for code in new_languages:
        path = CATALOGUES / f"{code}.po"
        if not path.exists():
            path.write_text(_text(Catalog(code, project="carcassonne-bot", fuzzy=False)), "utf-8")
    for path, text in wanted_files().items():
        path.write_text(text, "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
