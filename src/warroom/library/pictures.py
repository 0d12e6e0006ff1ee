"""The pictures that documents refer to by name, such as a scenario's backdrop."""

from warroom.library.database import Database

MOST_UNUSED = 30
"""A picture is stored before any document names it, and an undo may bring it back."""


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str, data: bytes) -> None:
        """The name must be a digest of the data. The oldest that no document names are dropped."""
        with self._database.writing() as sql:
            sql.execute("INSERT OR REPLACE INTO pictures VALUES (NULL, ?, ?)", (name, data))
            sql.execute(
                """DELETE FROM pictures
                    WHERE id NOT IN (SELECT id FROM pictures ORDER BY id DESC LIMIT ?)
                    AND NOT EXISTS (SELECT 1 FROM documents WHERE instr(body, pictures.name))""",
                (MOST_UNUSED,),
            )

    def read(self, name: str) -> bytes | None:
        with self._database.reading() as sql:
            row = sql.execute("SELECT data FROM pictures WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None
