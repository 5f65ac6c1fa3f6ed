"""The private MySQL: fetching it, running it, and opening its client."""
