"""What a MySQL session is set to, so that the server's own settings change nothing."""

# A routine keeps the mode and collation under which it was made, so the server's defaults must not leak in.
MYSQL_SESSION = (
    "SET NAMES utf8mb4 COLLATE utf8mb4_bin",
    "SET SESSION sql_mode = 'STRICT_ALL_TABLES,ONLY_FULL_GROUP_BY,NO_ENGINE_SUBSTITUTION'",
)
