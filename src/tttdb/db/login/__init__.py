"""Getting in to a server: URLs, option files, TLS and the handshake."""
