"""Every version of every table, as PostgreSQL itself saw it committed."""

from typing import NamedTuple

import psycopg

from tables import storage
from tables.kinds import Kind
from tables.rules.ruleset import RULESETS
from tables.state import Stage, TableState

_TRIGGER = """
CREATE TABLE history AS
    SELECT code, version, stage, state, deadline, 0::float AS at FROM tables_table LIMIT 0;
CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF OLD.version IS DISTINCT FROM NEW.version THEN
        INSERT INTO history VALUES (NEW.code, NEW.version, NEW.stage, NEW.state, NEW.deadline,
                                    extract(epoch FROM clock_timestamp()));
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER note AFTER INSERT OR UPDATE ON tables_table FOR EACH ROW EXECUTE FUNCTION note();
"""


class Version(NamedTuple):
    at: float
    table: TableState


def query(database_url, sql, *parameters):
    with psycopg.connect(database_url) as connection:
        return connection.execute(sql, parameters).fetchall()


def keep_history(database_url):
    with psycopg.connect(database_url) as connection:
        connection.execute(_TRIGGER)


def read_history(database_url, code):
    [(kind, variant, length, seed)] = query(
        database_url, "SELECT kind, variant, length, seed FROM tables_table WHERE code = %s", code
    )
    blank = TableState(0, code, Kind(kind), RULESETS[variant], length, False, seed)
    rows = query(
        database_url,
        "SELECT at, state, version, stage, deadline FROM history WHERE code = %s ORDER BY at",
        code,
    )
    return [
        Version(
            at,
            storage.restore(blank, state)._replace(
                version=version, stage=Stage(stage), deadline=deadline
            ),
        )
        for at, state, version, stage, deadline in rows
    ]
