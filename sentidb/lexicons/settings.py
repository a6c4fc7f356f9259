"""How a corpus's lexicon is learned. A recomputation remembers its settings for the next one."""

from dataclasses import asdict, dataclass

from psycopg.types.json import Jsonb

from sentidb.errors import SentidbError
from sentidb.store.database import Connection
from sentidb.store.queries import scalar


@dataclass(frozen=True)
class Settings:
    bases: tuple[str, ...] = ()  # at most one for each language
    selection: float = 0.2  # the share of the base's frequent words that is shifted
    shift: float = 0.4
    min_df: int = 0  # 0 chooses by the size of the corpus
    learn: bool = True  # False leaves the paper's shift alone
    keep: int = 20  # newest versions that pruning spares

    def __post_init__(self) -> None:
        for flag, value, low, high in (
            ("selection", self.selection, 0, 1),
            ("shift", self.shift, 0, 2),
            ("min-df", self.min_df, 0, 1_000_000),
            ("keep", self.keep, 1, 1_000_000),
        ):
            if not low <= value <= high:
                raise SentidbError(f"--{flag} must be between {low} and {high:,}, not {value}.")


def remembered(connection: Connection, corpus_id: int) -> Settings:
    stored = scalar(connection, "select settings from sentidb_store.lexicon_settings where corpus_id = %s", [corpus_id])
    return Settings(**stored | {"bases": tuple(stored["bases"])}) if stored else Settings()


def remember(connection: Connection, corpus_id: int, settings: Settings) -> None:
    connection.execute(
        "insert into sentidb_store.lexicon_settings values (%s, %s)"
        " on conflict (corpus_id) do update set settings = excluded.settings",
        [corpus_id, Jsonb(asdict(settings))],
    )
