"""The pages that say who runs the site, and what it stores."""
