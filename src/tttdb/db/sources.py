"""The SQL that makes the schema: the files in sql/, and the rows that describe the variants."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import TableClause

from tttdb.db import tables
from tttdb.game.levels import SIGHT
from tttdb.game.variants import BY_SHAPE, VARIANTS
from tttdb.notation.variants import rule_of

# A wheel carries sql/ inside the package. In a checkout it is beside src/.
_PACKAGE = Path(__file__).parents[1]
SQL_DIR = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parents[1] / "sql"

# A routine keeps the mode and collation under which it was made, so the server's defaults must not leak in.
MYSQL_SESSION = (
    "SET NAMES utf8mb4 COLLATE utf8mb4_bin",
    "SET SESSION sql_mode = 'STRICT_ALL_TABLES,ONLY_FULL_GROUP_BY,NO_ENGINE_SUBSTITUTION'",
)


class Migration(NamedTuple):
    version: int
    statements: list[str]


class Definition(NamedTuple):
    """A view, a routine or a table's fixed rows: made again whenever its text changes."""

    name: str
    statements: list[str]

    @property
    def digest(self) -> str:
        return sha256("\n".join(self.statements).encode()).hexdigest()

    @property
    def record(self) -> str:
        return replace_rows(tables.definitions, [(self.name, self.digest)])


def migrations(dialect: str) -> list[Migration]:
    """Each one's last statement records its number."""
    return [
        Migration(
            int(name[:3]),
            [*text.removesuffix(";").split(";\n"), replace_rows(tables.schema, [[int(name[:3])]])],
        )
        for name, text in _files(dialect, "migrations")
    ]


def definitions(dialect: str) -> list[Definition]:
    views = [
        Definition(name, [text] if dialect == "mysql" else [f"DROP VIEW IF EXISTS {name}", text])
        for name, text in _files(dialect, "views")
    ]
    routines = [
        Definition(name, [f"DROP PROCEDURE IF EXISTS {name}", text])
        for name, text in _files(dialect, "routines")
    ]
    return [*_catalog(), *views, *routines]


def own_names(dialect: str) -> frozenset[str]:
    """The tables, views and routines that an install makes, and so must not find somebody else's."""
    return tables.NAMES | {definition.name for definition in definitions(dialect)}


def replace_rows(table: TableClause, rows: Iterable[Iterable[object]]) -> str:
    """A statement that both dialects take."""
    return f"REPLACE INTO {table.name} VALUES " + ",".join(f"({literals(row)})" for row in rows)


def literals(values: Iterable[object]) -> str:
    """For the project's own values only: whole numbers, and text without quotes or backslashes."""
    return ",".join(["NULL" if value is None else repr(value) for value in values])


def _catalog() -> list[Definition]:
    every = VARIANTS.values()
    variants = [
        (v.name, v.alias, BY_SHAPE[v.empty] is v, v.boards, v.rows, v.cols, v.empty, rule_of(v))
        for v in every
    ]
    cells = [
        replace_rows(
            tables.cells,
            [(v.name, cell, *v.locate(cell), v.index(cell) + 1) for cell in range(1, v.cells + 1)],
        )
        for v in every
    ]
    return [
        Definition("variants", [replace_rows(tables.variants, variants)]),
        Definition("cells", cells),
        Definition("levels", [replace_rows(tables.levels, SIGHT.items())]),
    ]


def _files(dialect: str, kind: str) -> Iterator[tuple[str, str]]:
    for path in sorted((SQL_DIR / dialect / kind).glob("*.sql")):
        yield path.stem, path.read_text("ascii").strip()
