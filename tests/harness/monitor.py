"""What a monitor sees of a server."""

from collections import Counter
from contextlib import suppress
from http.client import HTTPConnection

import psutil
from prometheus_client.parser import text_string_to_metric_families


def ask(server, path, method="GET", **headers):
    """The response, whatever its status, with its body as `text`. No redirect is followed."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    try:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response
    finally:
        connection.close()


def read_metrics(server):
    """Each sample that has no labels, by name. The server needs a BATAK_METRICS_TOKEN."""
    return {sample.name: sample.value for sample in _samples(server) if not sample.labels}


def expert_moves(server):
    """How many the server has made, by their effort."""
    counts = [sample for sample in _samples(server) if sample.name == "batak_expert_moves_total"]
    return Counter({sample.labels["effort"]: int(sample.value) for sample in counts})


def thinking_workers(server):
    """As psutil's processes."""
    found = []
    for child in psutil.Process(server.process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "tables.runtime.worker" in child.cmdline():
                found.append(child)
    return found


def _samples(server):
    response = ask(server, "/metrics", Authorization=f"Bearer {server.env['BATAK_METRICS_TOKEN']}")
    assert response.status == 200, response.text
    families = text_string_to_metric_families(response.text)
    return [sample for family in families for sample in family.samples]
