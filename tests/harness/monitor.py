"""What a monitor sees of a server."""

from http.client import HTTPConnection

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
    response = ask(server, "/metrics", Authorization=f"Bearer {server.env['BATAK_METRICS_TOKEN']}")
    assert response.status == 200, response.text
    return {
        sample.name: sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
        if not sample.labels
    }
