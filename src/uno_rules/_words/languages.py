"""Finding a language, and looking its messages up. No file is read before one is needed."""

import os
import re
import sys
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Protocol

import attrs

from .._errors import ConfigError
from .._text import normalize_name, short_repr
from .._upgrades import former_ids
from .catalogue_files import Catalogue, Key, read_catalogue

_BUNDLED_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")
_LONGEST_TAG, _LONGEST_HEADER = 64, 1000

TableWords = tuple[tuple[str, ...], tuple[tuple[str, str, str], ...]]
"""What one table adds to a language: the folders of its plugins' catalogues, and the names of its
cards, each as a rank, a language's tag (`""` for all) and the name."""
NO_WORDS: TableWords = (), ()


class AnyRules(Protocol):
    """A `Rules`, which this layer cannot import."""

    @property
    def _words(self) -> TableWords: ...


@attrs.frozen(cache_hash=True)
class Language:
    """A language that `load_language` has read. Pass it wherever a `lang` is taken."""

    tag: str
    """Such as `fr`, from the catalogue's header or else its file's name."""
    _path: str | None = attrs.field(default=None, repr=False)
    _own: Catalogue | None = attrs.field(default=None, repr=False, eq=id)
    _words: TableWords = attrs.field(default=NO_WORDS, repr=False)

    def _at_table(self, words: TableWords) -> "Language":
        """This language with a table's own words, in place of any other table's."""
        return self if words == self._words else Language(self.tag, self._path, self._own, words)

    @property
    def _is_source(self) -> bool:
        """Whether it is the English that the code is written in, which needs no catalogue."""
        return self.tag == "en" and self._own is None

    @property
    def _is_english(self) -> bool:
        return _subtags(self.tag)[0] == "en"

    def _text(self, english: str) -> str:
        """Translate a message. One that no catalogue has stays English."""
        if self._is_source:
            return english
        return self._find("", english, *former_ids(english)) or english

    def _translates(self, english: str) -> bool:
        """Whether a message comes in this language, and not in English as a fallback."""
        return self._is_english or bool(self._find("", english))

    def _counted(self, one: str, several: str, count: int) -> str:
        """Translate a message with `{count}` in it, in the plural form that the count takes."""
        found = "" if self._is_source else self._find("", one, count=count)
        return found or (one if count == 1 else several).format(count=count)

    def _term(
        self, context: str, name: str, default: str | None = None, count: int | None = None
    ) -> str:
        """Look up what has a name in the code and no English text, such as the rank `S`.

        A term that not even English has gives `default`, or else its name.
        """
        found = self._find(context, name, count=count)
        found = found or ENGLISH._at_table(self._words)._find(context, name, count=count)
        return found or (name if default is None else default)

    def _names_rank(self, rank: str) -> bool:
        """Whether the table has given the cards of this rank a name of its own."""
        return any(named == rank for named, _, _ in self._words[1])

    def _find(self, context: str, *ids: str, count: int | None = None) -> str:
        """The first translation of any of these ids, or `""`. A `count` picks its plural form."""
        for catalogue in self._catalogues():
            for message_id in ids:
                if forms := catalogue.forms.get((context, message_id)):
                    if count is None:
                        return forms[0]
                    index = max(0, min(catalogue.plural(abs(count)), len(forms) - 1))
                    return forms[index].replace("{count}", str(count))
        return ""

    def _catalogues(self) -> Iterator[Catalogue]:
        """The table's names for cards, the user's own catalogue, the plugins', and then ours."""
        folders, names = self._words
        if names:
            yield _catalogue_of_names(names, self.tag)
        if self._own:
            yield self._own
        for folder in (*folders, _BUNDLED_FOLDER):
            if catalogue := _catalogue_in(folder, self.tag):
                yield catalogue

    def __reduce__(self) -> tuple[object, ...]:
        return (load_language, (self._path,)) if self._path else (Language, (self.tag,))


ENGLISH = Language("en")
Lang = str | Language


def load_language(path: str | os.PathLike[str]) -> Language:
    """Read a gettext catalogue of your own: a `.po` or `.mo` file of at most 2 MB.

    It may be in Unicode or the charset that it declares. What it lacks comes from the bundled
    language of its tag if there is one, or else in English.

    Raises:
        ConfigError: The file cannot be read, or a translation has a placeholder that its English
            lacks. The message names the line or the entry.
    """
    name = os.path.abspath(os.fsdecode(path))
    catalogue = read_catalogue(name)
    tag = catalogue.tag or os.path.splitext(os.path.basename(name))[0]
    return Language(tag.replace("_", "-"), name, catalogue)


def languages() -> tuple[str, ...]:
    """List the tags of the bundled languages.

    Examples:
        >>> uno.languages()
        ('en', 'es', 'zh-CN', 'zh-TW')
    """
    return tuple(_files_in(_BUNDLED_FOLDER))


def best_language(*tags: str | None) -> str:
    """Choose the bundled language that fits the first of these tags that any fits, or else `"en"`.

    A whole `Accept-Language` header serves as one tag, and `None` is skipped.

    Examples:
        >>> uno.best_language("pt-BR", None, "es-MX")
        'es'
        >>> uno.best_language("fr-CH, en;q=0.5, zh;q=0.8"), uno.best_language("fr")
        ('zh-CN', 'en')
    """
    wanted = [tag for header in tags if isinstance(header, str) for tag in _by_quality(header)]
    return next(filter(None, (nearest_tag(tag, languages()) for tag in wanted)), "en")


def _by_quality(header: str) -> list[str]:
    """The tags of an `Accept-Language` header, best first, without those that it rules out."""
    quality = {}
    for item in header[:_LONGEST_HEADER].split(","):
        weight = re.search(r";\s*q\s*=\s*(\d(\.\d*)?)", item, re.IGNORECASE)
        quality[item.partition(";")[0].strip()] = float(weight[1]) if weight else 1
    return sorted(filter(quality.__getitem__, quality), key=lambda tag: -quality[tag])


def language_of(lang: Lang, rules: AnyRules | None = None) -> Language:
    """The language that a `lang` argument stands for, with the words of the table of `rules`."""
    if not isinstance(lang, Language):
        tag = lang if lang == "en" else nearest_tag(lang, languages())
        if tag is None:
            raise ConfigError(
                f"there is no language {short_repr(lang)}; choose from {', '.join(languages())}, "
                "or pass what load_language makes of your own catalogue"
            )
        lang = ENGLISH if tag == "en" else Language(tag)
    if rules is not None and not hasattr(rules, "_words"):
        raise ConfigError(f"rules must be Rules, such as view.rules, not {short_repr(rules)}")
    return lang if rules is None else lang._at_table(rules._words)


def languages_read_with(language: Language) -> list[Language]:
    """The languages whose words a player may type: this one, its other scripts, and English."""
    primary = _subtags(language.tag)[0]
    same = [Language(tag) for tag in languages() if _subtags(tag)[0] == primary]
    return list(dict.fromkeys(it._at_table(language._words) for it in (language, *same, ENGLISH)))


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
    """Whether a Chinese tag asks for Simplified characters. A bare `zh` does, as in CLDR."""
    parts = set(_subtags(tag))
    return "hans" in parts or not parts & {"hant", "cht", "tw", "hk", "mo"}


def folders_beside(*kinds: type) -> tuple[str, ...]:
    """The folders named `locale` beside the modules of these classes, which are a plugin's."""
    files = (getattr(sys.modules.get(kind.__module__), "__file__", None) for kind in kinds)
    folders = (os.path.join(os.path.dirname(os.path.abspath(it)), "locale") for it in files if it)
    return tuple(it for it in dict.fromkeys(folders) if it != _BUNDLED_FOLDER and _files_in(it))


@lru_cache(maxsize=256)
def _catalogue_of_names(names: tuple[tuple[str, str, str], ...], wanted: str) -> Catalogue:
    """A table's names for its cards in one language. English takes any, rather than none."""
    forms: dict[Key, tuple[str, ...]] = {}
    for rank in {rank for rank, _, _ in names}:
        by_tag = {tag: name for named, tag, name in names if named == rank}
        if name := by_tag.get(nearest_tag(wanted, tuple(by_tag)) or ""):
            forms["rank", rank] = (name,)
        elif wanted == "en" and not ENGLISH._find("rank", rank):
            forms["rank", rank] = tuple(by_tag.values())[:1]
    return Catalogue(wanted, forms, lambda count: 0)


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
