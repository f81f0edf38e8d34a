"""The load benchmark. docs/performance.md explains its figures."""

import argparse
import asyncio
import gc
import json
import resource
import sys
from contextlib import ExitStack, closing, contextmanager
from itertools import compress
from pathlib import Path
from random import Random

from tables.rules.cards import SEATS
from tests.harness.server import Server
from tests.harness.services import PostgreSQL, Redis
from tests.load import bots, churn, restart
from tests.load.measure import Load, in_turn, rss_mb
from tests.load.tables import FloorTable, Table

MOVES_IN_A_DEAL = 56
HURRIED_AT_ONCE = 150
FLOORS = {
    "floor": ["daphne", "-v0", "-p", "{port}", "tests.load.floor:application"],
    "tuned_floor": ["tests.load.floor", "{port}"],
}


def read_arguments(words):
    parser = argparse.ArgumentParser(prog="python -m tests.load", description=__doc__)
    parser.add_argument("--tables", type=count, default=500, help="of four people")
    parser.add_argument("--bots", type=count, default=0, help="tables of one and three steady bots")
    parser.add_argument("--experts", type=count, default=0, help="tables of one and three experts")
    parser.add_argument("--seconds", type=positive(float), default=30, help="of measuring")
    parser.add_argument("--think", type=positive(float), default=2.5, help="mean seconds a move")
    parser.add_argument("--quick-taps", action="store_true", help="so no selection is sent")
    parser.add_argument("--deal", type=positive(int), default=1, help="hurry on to this deal")
    parser.add_argument("--postgresql", action="store_true", help="and Redis, both throw-away")
    parser.add_argument("--max-tables", type=positive(int), help="sets BATAK_MAX_TABLES")
    parser.add_argument("--churn", type=positive(int), metavar="MATCHES", help="look for leaks")
    parser.add_argument("--restart", action="store_true", help="time every socket's return")
    parser.add_argument("--checkout", type=checkout, help="the folder of another version to serve")
    parser.add_argument("--no-floors", action="store_true")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(words)
    options.with_bots = options.bots + options.experts > 0
    if not (options.tables or options.with_bots):
        parser.error("--tables, --bots and --experts cannot all be 0")
    if options.with_bots and (options.deal > 1 or options.churn):
        parser.error("--bots and --experts need real pauses, which --deal and --churn skip")
    return options


def checkout(text):
    if not (Path(text) / "batak_site").is_dir():
        raise argparse.ArgumentTypeError("has no batak_site folder")
    return Path(text).resolve()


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
    # With no pauses the tables can be hurried. A page would wait out each pause by itself.
    settings = {
        "BATAK_PAUSE_SCALE": 1 if options.with_bots else 0,
        "BATAK_METRICS_TOKEN": churn.TOKEN,
    }
    settings["BATAK_MAX_TABLES"] = options.max_tables or ""
    if options.checkout:
        settings["PYTHONPATH"] = options.checkout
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
    progress(f"Seating the tables on process {server.process.pid}")
    if options.with_bots:
        await bots.seat_tables(load, server, options)
    else:
        random, skipped = Random(0), (options.deal - 1) * MOVES_IN_A_DEAL
        tables = [Table(server.port, number) for number in range(options.tables)]
        await in_turn(
            lambda table: load.start(table, skipped + random.randrange(MOVES_IN_A_DEAL)),
            list(compress(tables, await in_turn(load.open, tables))),
            HURRIED_AT_ONCE,
        )
    gc.freeze()  # The client's own collections would count as the server's latency.


async def measure_site(options):
    with serving(options) as (server, services):
        load, pid = Load(options.think, selects=not options.quick_taps), server.process.pid
        await seat_tables(load, server, options)
        pool = bots.PoolWatch(server)
        progress(f"Measuring for {options.seconds:g} s")
        window = await load.measure(options.seconds, [pid], services.values(), pool.read)
        memory = rss_mb(pid)
        await load.stop()
        seen = {table.code: table.version for table in load.tables}
        server.kill()
        stored = dict(server.sql("SELECT code, version FROM tables_table"))
        await load.close()
    figures = {
        "tables": len(seen),
        "refused_tables": load.refused,
        "moves": window.moves,
        "moves_per_second": window.moves / window.seconds,
        "selects_per_move": window.traffic["select"] / window.moves,
        "heartbeats_per_move": window.traffic["heartbeats"] / window.moves,
        "cores": window.cpu_seconds[pid] / window.seconds,
        "cpu_ms_per_move": window.cpu_ms_per_move(pid),
        **{f"{name}_cpu_ms_per_move": window.cpu_ms_per_move(it) for name, it in services.items()},
        "p50_ms": window.percentile_ms(50),
        "p99_ms": window.percentile_ms(99),
        "bytes_per_move": window.bytes / window.moves,
        "largest_card_frame_bytes": window.largest_card_frame,
        "rss_mb": memory,
        "lost_moves": load.unanswered + sum(max(0, seen[code] - stored[code]) for code in seen),
    }
    if options.with_bots:
        figures["steps_per_second"] = window.versions / window.seconds
        figures["cpu_ms_per_step"] = 1000 * window.cpu_seconds[pid] / window.versions
    return figures | (pool.figures(window.seconds) if options.experts else {})


async def measure_floor(name, options, tables, frame_bytes):
    command = [sys.executable, "-m", *FLOORS[name]]
    server = Server({"PYTHONPATH": Path(__file__).parents[2]}, command=command, fresh=True).start()
    load, pid = Load(options.think), server.process.pid
    try:
        progress(f"Measuring the {name.replace('_', ' ')}")
        floor_tables = [FloorTable(server.port, number, frame_bytes) for number in range(tables)]
        await in_turn(FloorTable.open, floor_tables)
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
    if options.restart:
        with serving(options) as (server, _):
            await seat_tables(load := Load(options.think, selects=True), server, options)
            figures = await restart.measure_restart(load, server)
            await load.close()
            return figures
    figures = await measure_site(options)
    # The floors have no bots, so they are no measure of those.
    if options.with_bots or options.no_floors:
        return figures
    frame_bytes = round(figures["bytes_per_move"] / SEATS)
    for name, ratio in (("floor", "cpu_ratio"), ("tuned_floor", "tuned_cpu_ratio")):
        floor = await measure_floor(name, options, figures["tables"], frame_bytes)
        figures |= {f"{name}_cpu_ms_per_move": floor, ratio: figures["cpu_ms_per_move"] / floor}
    return figures


def main(words=None):
    options = read_arguments(words)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    figures = {name: round(value, 3) for name, value in asyncio.run(run(options)).items()}
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:30}{value:>10}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
