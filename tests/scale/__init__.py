"""How the lists' times grow with the size of the site: `python -m tests.scale`."""
