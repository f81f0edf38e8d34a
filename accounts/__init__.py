"""Who someone is. This package knows nothing about Batak."""

from tables import moved as moved
