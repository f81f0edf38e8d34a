import re
from pathlib import Path

UNIT = (Path(__file__).parents[2] / "docs/deploy/batak@.service").read_text()


def test_libpq_can_read_the_home_folder_in_which_it_looks_for_certificates():
    (state,) = re.findall(r"(?m)^StateDirectory=(.*)", UNIT)
    assert re.findall(r"(?m)^Environment=HOME=(.*)", UNIT) == [f"/var/lib/{state}"]
