"""Every version of every table, as PostgreSQL itself saw it committed."""

import subprocess
from typing import NamedTuple

import psycopg

from tables import storage
from tables.kinds import Kind
from tables.rules.ruleset import RULESETS
from tables.state import Occupant, Stage, TableState
from tests.harness.server import BATAK, site_environment

_TRIGGER = """
CREATE TABLE history AS
    SELECT code, version, stage, state, deadline, 0::float AS at FROM tables_table LIMIT 0;
CREATE INDEX ON history (code);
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


def database_with_history(postgresql, data_dir):
    """The address of a new one, migrated."""
    url = postgresql.new_database()
    env = site_environment(data_dir, {"DATABASE_URL": url})
    subprocess.run([*BATAK, "migrate", "--verbosity=0"], env=env, check=True)
    with psycopg.connect(url) as connection:
        connection.execute(_TRIGGER)
    return url


def read_history(database, code):
    """`database` is a connection. Of the seats, a version knows only which have bots."""
    [(kind, variant, length, seed, rated, bots)] = database.execute(
        "SELECT kind, variant, length, seed, rated,"
        " ARRAY(SELECT bot FROM tables_seat WHERE table_id = t.id ORDER BY number)"
        " FROM tables_table t WHERE code = %s",
        [code],
    )
    blank = TableState(0, code, Kind(kind), RULESETS[variant], length, False, seed, rated)
    bots += [""] * (blank.ruleset.seats - len(bots))
    table = blank = blank._replace(seats=tuple(Occupant(bot=bot) for bot in bots))
    history = []
    for at, state, version, stage, deadline in database.execute(
        "SELECT at, state, version, stage, deadline FROM history WHERE code = %s ORDER BY at",
        [code],
    ):
        table = storage.restore(table if version > table.version else blank, state)
        table = table._replace(version=version, stage=Stage(stage), deadline=deadline)
        history.append(Version(at, table))
    return history
