"""Finding a language, and looking its messages up. No file is read before one is needed."""

import os
import re
import warnings
from collections.abc import Iterator
from functools import cache

import attrs

from .._errors import ConfigError
from .._util.text import normalize_name, short_repr
from .catalogue_files import Catalogue, Key, read_catalogue

# Ours comes first, so that no plugin can change the words of another table.
_folders = [os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")]


@attrs.frozen(eq=False)
class Language:
    """A language that `load_language` has read. Pass it wherever a `lang` is taken."""

    tag: str
    """Such as `fr`, from the catalogue's header or else its file's name."""
    _path: str | None = attrs.field(default=None, repr=False)
    _own: Catalogue | None = attrs.field(default=None, repr=False)

    @property
    def _is_english(self) -> bool:
        return _primary(self.tag) == "en"

    def _text(self, english: str) -> str:
        found = None if self is ENGLISH else self._find(("", english))
        return found[1][0] if found else english

    def _counted(self, one: str, several: str, count: int) -> str:
        template = one if count == 1 else several
        if self is not ENGLISH and (found := self._find(("", one))):
            catalogue, forms = found
            template = forms[min(catalogue.plural(abs(count)), len(forms) - 1)]
        return template.format(count=count)

    def _term(self, context: str, name: str, default: str | None = None) -> str:
        """What has a name rather than an English text, such as the rank `S`."""
        found = self._find((context, name)) or ENGLISH._find((context, name))
        return found[1][0] if found else name if default is None else default

    def _find(self, key: Key) -> tuple[Catalogue, tuple[str, ...]] | None:
        return next(((it, it.forms[key]) for it in self._catalogues() if key in it.forms), None)

    def _catalogues(self) -> Iterator[Catalogue]:
        if self._own:
            yield self._own
        for folder in tuple(_folders):
            if catalogue := _catalogue_in(folder, self.tag):
                yield catalogue

    def __reduce__(self) -> tuple[object, ...]:
        return (load_language, (self._path,)) if self._path else (Language, (self.tag,))


ENGLISH = Language("en")
Lang = str | Language


def load_language(path: str | os.PathLike[str]) -> Language:
    """Read a gettext catalogue of your own, a `.po` or `.mo` file of at most 2 MB.

    What it lacks comes from the bundled language of its tag if there is one, or else in English.
    """
    name = os.path.abspath(os.fsdecode(path))
    catalogue = read_catalogue(name)
    tag = catalogue.tag or os.path.splitext(os.path.basename(name))[0]
    return Language(tag.replace("_", "-"), name, catalogue)


def language_of(lang: Lang) -> Language:
    if isinstance(lang, Language):
        return lang
    tag = lang if lang == "en" else nearest_tag(lang, bundled_tags())
    if tag is None:
        raise ConfigError(
            f"there is no language {short_repr(lang)}; choose from {', '.join(bundled_tags())}, "
            "or pass what load_language makes of your own catalogue"
        )
    return _bundled(tag)


@cache
def _bundled(tag: str) -> Language:
    return ENGLISH if tag == "en" else Language(tag)


def bundled_tags() -> tuple[str, ...]:
    return tuple(_files_in(_folders[0]))


def nearest_tag(wanted: object, tags: tuple[str, ...]) -> str | None:
    if not isinstance(wanted, str) or len(wanted) > 64:
        return None
    same = [tag for tag in tags if normalize_name(tag) == normalize_name(wanted)]
    return next(iter(same or [tag for tag in tags if _primary(tag) == _primary(wanted)]), None)


def add_catalogues_beside(source_file: str) -> None:
    """A plugin's translations are in the folder `locale` beside its module."""
    folder = os.path.join(os.path.dirname(os.path.abspath(source_file)), "locale")
    if folder not in _folders:
        _folders.append(folder)


def _primary(tag: str) -> str:
    return re.split("[-_.]", tag.strip().lower())[0]


@cache
def _files_in(folder: str) -> dict[str, str]:
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return {it[:-3].replace("_", "-"): it for it in names if it.endswith((".po", ".mo"))}


@cache
def _catalogue_in(folder: str, wanted: str) -> Catalogue | None:
    files = _files_in(folder)
    tag = nearest_tag(wanted, tuple(files))
    try:
        return read_catalogue(os.path.join(folder, files[tag])) if tag else None
    except ConfigError as fault:  # one plugin's file must not silence every table
        warnings.warn(str(fault), stacklevel=1)
        return None
