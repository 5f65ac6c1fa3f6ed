"""Everything that talks to a database, or runs one."""
