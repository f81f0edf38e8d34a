"""Computer players. Each is a pure `choose(view, rng)` that sees one seat's perspective."""
