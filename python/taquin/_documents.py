"""What reports, analyses and samples share: they print, draw themselves in a notebook, and save."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from . import _core
from .errors import InvalidInput

if TYPE_CHECKING:
    from ._types import Path

_PICTURES = ("svg", "png")


class Written:
    """A result that has a document. That cannot be pickled, so a copy carries each of its forms instead."""

    # The kinds of file that it has beside the page and the pictures.
    _DATA: ClassVar[tuple[str, ...]] = ()

    _document: _core.Document | None = None
    _forms: dict[str, bytes] | None = None
    _plots: dict[str, str] | None = None

    def _write_document(self) -> _core.Document:
        raise NotImplementedError("a result that is made without its document must write it")

    def _whole_document(self) -> _core.Document:
        if self._document is None:
            self._document = self._write_document()
        return self._document

    def _render(self, kind: str) -> bytes:
        return self._whole_document().form(kind)

    def _form(self, kind: str) -> bytes:
        if self._forms is None:
            return self._render(kind)
        if kind not in self._forms:
            raise InvalidInput("the report has nothing to plot")
        return self._forms[kind]

    def __getstate__(self) -> dict[str, Any]:
        plots = self.plots()
        kinds = ("text", "fragment", "html", *self._DATA, *(_PICTURES if plots else ()))
        forms = {kind: self._form(kind) for kind in kinds}
        return {**self.__dict__, "_document": None, "_forms": forms, "_plots": plots}

    def plots(self) -> dict[str, str]:
        """Each plot as the text of an SVG file of its own, by a name that suits the file."""
        return dict(self._whole_document().plots() if self._plots is None else self._plots)

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes a page (.html) or the plots (.svg, .png). An experiment also has trials (.csv) and a summary (.json)."""
        kind = _core.Document.kind_of(path, overwrite, ("html", *_PICTURES, *self._DATA))
        _core.Document.write(path, overwrite, self._form(kind))

    def __str__(self) -> str:
        return self._form("text").decode()

    def _repr_html_(self) -> str:
        return self._form("fragment").decode()
