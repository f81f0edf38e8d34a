"""The load benchmark. docs/performance.md explains its figures."""

import argparse
import asyncio
import gc
import json
import resource
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random

from tables.rules.cards import SEATS
from tables.steps.pace import TRICK_PAUSE
from tests.harness.server import Server
from tests.harness.services import PostgreSQL, Redis
from tests.load import churn, experts
from tests.load.measure import OPENING_AT_ONCE, Load, open_all, rss_mb
from tests.load.tables import FloorTable, Table

MOVES_IN_A_DEAL = 56


def read_arguments(words):
    parser = argparse.ArgumentParser(prog="python -m tests.load", description=__doc__)
    parser.add_argument("--tables", type=count, default=500, help="of four people")
    parser.add_argument("--experts", type=count, default=0, help="tables of one and three experts")
    parser.add_argument("--seconds", type=positive(float), default=30, help="of measuring")
    parser.add_argument("--think", type=positive(float), default=2.5, help="seconds a move")
    parser.add_argument("--deal", type=positive(int), default=1, help="hurry on to this deal")
    parser.add_argument("--postgresql", action="store_true", help="and Redis, both throw-away")
    parser.add_argument("--max-tables", type=positive(int), help="sets BATAK_MAX_TABLES")
    parser.add_argument("--churn", type=positive(int), metavar="MATCHES", help="look for leaks")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(words)
    if not options.tables + options.experts:
        parser.error("--tables and --experts cannot both be 0")
    if options.experts and (options.deal > 1 or options.churn):
        parser.error("--experts needs real pauses, which --deal and --churn skip")
    if options.experts and options.think <= TRICK_PAUSE:
        parser.error(f"with --experts, --think must outlast the {TRICK_PAUSE} s after a trick")
    return options


def count(text):
    if (value := int(text)) < 0:
        raise argparse.ArgumentTypeError("must be 0 or more")
    return value


def positive(kind):
    def number(text):
        if not (value := kind(text)) > 0:
            raise argparse.ArgumentTypeError("must be above 0")
        return value

    return number


def progress(text):
    print(text, file=sys.stderr, flush=True)


@contextmanager
def serving(options):
    """A server, and the process ids of whatever else it uses, by name."""
    # With no pauses the tables can be hurried. Thinking outlasts the pause after a trick anyway.
    settings = {
        "BATAK_PAUSE_SCALE": 1 if options.experts else 0,
        "BATAK_METRICS_TOKEN": churn.TOKEN,
    }
    settings["BATAK_MAX_TABLES"] = options.max_tables or ""
    services = {}
    with ExitStack() as stack:
        if options.postgresql:
            database, redis = stack.enter_context(PostgreSQL()), stack.enter_context(Redis())
            settings |= {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
            services = {"postgresql": database.pid, "redis": redis.pid}
        server = stack.enter_context(closing(Server(settings))).start()
        yield server, services
        progress(server.log.partition("to stop.\n")[2])


async def seat_tables(load, server, options):
    random = Random(0)
    waiting = iter(range(options.tables))

    async def seat_in_turn():
        for number in waiting:
            moves = (options.deal - 1) * MOVES_IN_A_DEAL + random.randrange(MOVES_IN_A_DEAL)
            await load.seat(Table(server.port, number), moves)

    await asyncio.gather(*(seat_in_turn() for _ in range(OPENING_AT_ONCE)))


async def measure_site(options):
    with serving(options) as (server, services):
        load, pid = Load(options.think), server.process.pid
        progress(f"Seating {options.tables + options.experts} tables on process {pid}")
        await (experts.seat_tables if options.experts else seat_tables)(load, server, options)
        pool = experts.PoolWatch(server)
        gc.freeze()  # The client's own collections would count as the server's latency.
        progress(f"Measuring for {options.seconds:g} s")
        window = await load.measure(options.seconds, [pid], services.values(), pool.read)
        memory = rss_mb(pid)
        await load.stop()
        seen = {table.code: table.version for table in load.tables}
        server.kill()
        stored = dict(server.sql("SELECT code, version FROM tables_table"))
        await load.close()
    return {
        "tables": len(seen),
        "refused_tables": load.refused,
        "moves": window.moves,
        "moves_per_second": window.moves / window.seconds,
        "cpu_ms_per_move": window.cpu_ms_per_move(pid),
        **{f"{name}_cpu_ms_per_move": window.cpu_ms_per_move(it) for name, it in services.items()},
        "p50_ms": window.percentile_ms(50),
        "p99_ms": window.percentile_ms(99),
        "bytes_per_move": window.bytes / window.moves,
        "largest_card_frame_bytes": window.largest_card_frame,
        "rss_mb": memory,
        "lost_moves": load.unanswered + sum(max(0, seen[code] - stored[code]) for code in seen),
        **(pool.figures(window.seconds) if options.experts else {}),
    }


async def measure_floor(options, tables, frame_bytes):
    command = [
        sys.executable,
        "-m",
        "daphne",
        "-v0",
        "-p",
        "{port}",
        "tests.load.floor:application",
    ]
    server = Server({"PYTHONPATH": Path(__file__).parents[2]}, command=command, fresh=True).start()
    load, pid = Load(options.think), server.process.pid
    try:
        progress("Measuring the floor")
        floor_tables = [FloorTable(server.port, number, frame_bytes) for number in range(tables)]
        await open_all(floor_tables)
        for table in floor_tables:
            load.add(table)
        window = await load.measure(options.seconds, [pid])
        await load.stop()
        await load.close()
    finally:
        server.close()
    return window.cpu_ms_per_move(pid)


async def run(options):
    if options.churn:
        with serving(options) as (server, _):
            return await churn.measure_churn(server, options.churn)
    figures = await measure_site(options)
    if options.experts:
        return figures  # The floor has no bots, so it is no measure of this.
    frame_bytes = round(figures["bytes_per_move"] / SEATS)
    floor = await measure_floor(options, figures["tables"], frame_bytes)
    figures |= {"floor_cpu_ms_per_move": floor, "cpu_ratio": figures["cpu_ms_per_move"] / floor}
    return figures


def main(words=None):
    options = read_arguments(words)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    figures = {name: round(value, 3) for name, value in asyncio.run(run(options)).items()}
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:28}{value:>10}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
