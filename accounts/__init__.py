"""Who someone is. This package knows nothing about Batak."""
