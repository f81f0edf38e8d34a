"""What this process has done since it started, for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

MOVE_SECONDS = Histogram(
    "batak_move_seconds",
    "From reading a person's move to its commit, without the pause after a trick.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
TIMEOUTS = Counter("batak_timeouts", "Moves made for a person whose clock ran out.")
EXPERT_MOVES = Counter("batak_expert_moves", "Experts' moves, by their search.", ["effort"])
REFUSED_TABLES = Counter("batak_refused_tables", "New tables refused because the process was full.")
WAITS = Counter("batak_waits", "Matches that began or stopped waiting for their player.", ["event"])
WAITING_MATCHES = Gauge("batak_waiting_matches", "Matches that wait, on the whole site.")
SET_ASIDE_TABLES = Counter("batak_set_aside_tables", "Tables closed because their row is damaged.")
