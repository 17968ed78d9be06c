"""Finding a language, and looking its messages up. No file is read before one is needed."""

import os
import re
import warnings
from collections.abc import Iterator
from functools import cache

import attrs

from .._errors import ConfigError
from .._util.text import normalize_name, short_repr
from .catalogue_files import Catalogue, read_catalogue
from .former_ids import FORMER_IDS

# Ours comes first, so that no plugin can change the words of another table.
_folders = [os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")]
_LONGEST_TAG = 64


@attrs.frozen(eq=False)
class Language:
    """A language that `load_language` has read. Pass it wherever a `lang` is taken.

    Attributes:
        tag: Such as `fr`, from the catalogue's header or else its file's name.
    """

    tag: str
    _path: str | None = attrs.field(default=None, repr=False)
    _own: Catalogue | None = attrs.field(default=None, repr=False)

    @property
    def _is_english(self) -> bool:
        return _subtags(self.tag)[0] == "en"

    def _text(self, english: str) -> str:
        """Translate a message. One that no catalogue has stays English."""
        if self is ENGLISH:
            return english
        found = self._find("", english, FORMER_IDS.get(english, english))
        return found[1][0] if found else english

    def _translates(self, english: str) -> bool:
        """Whether a message comes in this language, and not in English as a fallback."""
        return self._is_english or self._find("", english) is not None

    def _counted(self, one: str, several: str, count: int) -> str:
        """Translate a message with `{count}` in it, in the plural form that the count takes."""
        if self is not ENGLISH and (found := self._find("", one)):
            return _plural_form(*found, count)
        return (one if count == 1 else several).format(count=count)

    def _term(self, context: str, name: str, default: str | None = None) -> str:
        """Look up what has a name in the code and no English text, such as the rank `S`.

        A term that not even English has gives `default`, or else its name.
        """
        if found := self._find(context, name) or ENGLISH._find(context, name):
            return found[1][0]
        return name if default is None else default

    def _counted_term(self, context: str, name: str, count: int) -> str | None:
        """Look up a term with `{count}` in it, in the plural form that the count takes."""
        found = self._find(context, name) or ENGLISH._find(context, name)
        return _plural_form(*found, count) if found else None

    def _find(self, context: str, *ids: str) -> tuple[Catalogue, tuple[str, ...]] | None:
        """The first catalogue that has any of these ids, and its translations."""
        for catalogue in self._catalogues():
            for message_id in ids:
                if forms := catalogue.forms.get((context, message_id)):
                    return catalogue, forms
        return None

    def _catalogues(self) -> Iterator[Catalogue]:
        """The user's own catalogue, the bundled one, and then the plugins'."""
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
    """Read a gettext catalogue of your own.

    What it lacks comes from the bundled language of its tag if there is one, or else in English.

    Args:
        path: A `.po` or `.mo` file of at most 2 MB, in Unicode or the charset that it declares.

    Returns:
        The language, to pass wherever a `lang` is taken.

    Raises:
        ConfigError: The file cannot be read, or a translation has a placeholder that its English
            lacks. The message names the line or the entry.
    """
    name = os.path.abspath(os.fsdecode(path))
    catalogue = read_catalogue(name)
    tag = catalogue.tag or os.path.splitext(os.path.basename(name))[0]
    return Language(tag.replace("_", "-"), name, catalogue)


def languages() -> tuple[str, ...]:
    """List the bundled languages.

    Returns:
        Their tags, in alphabetical order.

    Examples:
        >>> uno.languages()
        ('en', 'es', 'zh-CN', 'zh-TW')
    """
    return tuple(_files_in(_folders[0]))


def best_language(*tags: str | None) -> str:
    """Choose a bundled language for a reader, from the tags that a chat service or browser gives.

    Args:
        *tags: The reader's languages, best first. `None` and unknown tags are skipped.

    Returns:
        The bundled tag that fits the first of them that any fits, or else `"en"`.

    Examples:
        >>> uno.best_language("pt-BR", None, "es-MX")
        'es'
        >>> uno.best_language("zh-Hans"), uno.best_language("zh"), uno.best_language("fr")
        ('zh-CN', 'zh-TW', 'en')
    """
    return next(filter(None, (nearest_tag(tag, languages()) for tag in tags)), "en")


def language_of(lang: Lang) -> Language:
    """The language that a `lang` argument stands for, or a `ConfigError`."""
    if isinstance(lang, Language):
        return lang
    tag = lang if lang == "en" else nearest_tag(lang, languages())
    if tag is None:
        raise ConfigError(
            f"there is no language {short_repr(lang)}; choose from {', '.join(languages())}, "
            "or pass what load_language makes of your own catalogue"
        )
    return _bundled(tag)


@cache
def _bundled(tag: str) -> Language:
    return ENGLISH if tag == "en" else Language(tag)


def languages_read_with(language: Language) -> list[Language]:
    """The languages whose words a player may type: this one, its other scripts, and English."""
    primary = _subtags(language.tag)[0]
    same = [_bundled(tag) for tag in languages() if _subtags(tag)[0] == primary]
    return list(dict.fromkeys([language, *same, ENGLISH]))


def nearest_tag(wanted: object, tags: tuple[str, ...]) -> str | None:
    """Of the tags in the wanted language, the same one, or else one in the same script, or any."""
    if not isinstance(wanted, str) or len(wanted) > _LONGEST_TAG:
        return None
    for tag in tags:
        if normalize_name(tag) == normalize_name(wanted):
            return tag
    near = [tag for tag in tags if _subtags(tag)[0] == _subtags(wanted)[0]]
    return min(near, key=lambda tag: _is_simplified(tag) != _is_simplified(wanted), default=None)


def _subtags(tag: str) -> list[str]:
    """The parts of a tag such as `zh-Hans-CN` or `es_MX.UTF-8`, in lower case."""
    return re.split("[-_.@;,]", tag.strip().lower())


def _is_simplified(tag: str) -> bool:
    """Whether a Chinese tag asks for Simplified characters. A bare `zh` does not."""
    parts = set(_subtags(tag))
    return "hant" not in parts and bool(parts & {"hans", "chs", "cn", "sg", "my"})


def add_catalogues_beside(source_file: str) -> None:
    """Use the catalogues in the folder `locale` beside a plugin's module."""
    folder = os.path.join(os.path.dirname(os.path.abspath(source_file)), "locale")
    if folder not in _folders:
        _folders.append(folder)


@cache
def _files_in(folder: str) -> dict[str, str]:
    """The names of a folder's catalogues, by tag."""
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return {it[:-3].replace("_", "-"): it for it in names if it.endswith((".po", ".mo"))}


@cache
def _catalogue_in(folder: str, wanted: str) -> Catalogue | None:
    """A folder's catalogue for the nearest tag. A faulty file gives a warning and `None`."""
    files = _files_in(folder)
    tag = nearest_tag(wanted, tuple(files))
    try:
        return read_catalogue(os.path.join(folder, files[tag])) if tag else None
    except ConfigError as fault:  # one plugin's file must not silence every table
        warnings.warn(str(fault), stacklevel=1)
        return None


def _plural_form(catalogue: Catalogue, forms: tuple[str, ...], count: int) -> str:
    """The form that a count takes, with the count filled in."""
    index = max(0, min(catalogue.plural(abs(count)), len(forms) - 1))
    return forms[index].replace("{count}", str(count))
