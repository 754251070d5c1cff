"""One reading of a settings file: what it gives for each key, and all that is wrong with it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from shutbox.errors import WrongSettings
from shutbox.keys import Key, keys_of
from shutbox.keys.readers import Reader, read_table, table_of_keys
from shutbox.settings.document import WrongFile, place

if TYPE_CHECKING:
    from shutbox.settings.secrets import Secrets

Remark = tuple[str, str]  # a key, and what about it


@dataclass(frozen=True)
class Section:
    """A component's settings. Its fields are made with `setting`."""

    @classmethod
    def read(cls, reading: "Reading") -> Self:
        """One whose keys depend on each other checks that here."""
        return cls(**reading.given(cls))


def places_of(keys: Iterable[Key]) -> dict[str, str]:
    """Where each key belongs."""
    top, places = "at the top of the file, above any [table]", dict[str, str]()
    for key in keys:
        where = {key.name: f"under [{key.table}]", key.table: top} if key.table else {key.name: top}
        places |= {**key.inner, **where}
    return places


class Reading:
    def __init__(
        self,
        path: Path | None,
        document: Mapping[str, Any],
        flags: Mapping[str, Any],
        keys: list[Key],
    ) -> None:
        self.path, self.flags, self.holds_secrets = path, flags, False
        self.faults: list[str] = []
        self.warnings: list[str] = []
        self.tables: dict[str, dict[str, Any]] = {}  # what has been read of each
        self._wrong: set[tuple[str, str]] = set()
        self._places = places_of(keys)
        self._readers: dict[str, dict[str, Reader]] = {key.table: {} for key in keys}
        for key in keys:
            self._readers[key.table][key.name] = key.read
        headings = dict.fromkeys(filter(None, self._readers), table_of_keys)
        self.tables[""] = self.read("", document, self._readers.pop("") | headings)

    def read_tables(self, **other_readers: Mapping[str, Reader]) -> None:
        """Apart from the top, as a custom game there changes what [game] may name."""
        for name, readers in self._readers.items():
            readers |= other_readers.get(name, {})
            self.tables[name] = self.read(name, self.tables[""].get(name, {}), readers)

    def read(
        self, name: str, table: Mapping[str, Any], readers: Mapping[str, Reader]
    ) -> dict[str, Any]:
        return read_table(table, readers, lambda *remark: self.add(name, [remark]), self._places)

    def given(self, holder: type) -> dict[str, Any]:
        """What a flag or else the file gives for its fields."""
        return {
            field: source[key.name]
            for field, key in keys_of(holder).items()
            for source in (self.tables[key.table], self.flags)
            if key.name in source
        }

    def secrets(self) -> "Secrets | None":
        from shutbox.settings import secrets  # here, as most settings have no login

        if not self.path:
            return None
        try:
            kept = secrets.kept(self.path)
            return kept.held() if self.holds_secrets else kept
        except OSError as error:
            why = f"cannot be read ({error.strerror}), so this command has none of its passwords"
            self.warnings.append(f"{secrets.file_of(self.path)} {why}")
            return None

    def add(self, table: str, faults: Iterable[Remark]) -> None:
        for key, why in faults:
            self._wrong.add((table, key))
            self.faults.append(f"{place(table, key)}: {why}")

    def is_wrong(self, table: str, *keys: str) -> bool:
        """Whether one of these keys is, so that what follows from it is unknown."""
        return any((table, key) in self._wrong for key in keys)

    def failure(self) -> WrongSettings:
        where = f"The settings in {self.path}" if self.path else "These settings"
        listed = "".join(f"  {line}\n" for line in self.faults)
        return WrongFile(
            f"{where} cannot be used:\n{listed}Mend these and run `shutbox check`.",
            sorted(self._wrong),
        )
