"""Connections, dialects and the schema."""
