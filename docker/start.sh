#!/bin/bash
# Runs before the mysql image's own entry point. The arguments are options for the server.
set -euo pipefail

# The image pastes the password between quotes in CREATE USER, as it is.
MYSQL_PASSWORD=$(sed "s/['\\\\]/&&/g" <<<"$MYSQL_PASSWORD")

# The image runs these files only when it makes the data. Data from an earlier release needs them too.
if [ -d /docker-entrypoint-initdb.d ] && [ -d /var/lib/mysql/mysql ]; then
    cat /docker-entrypoint-initdb.d/*.sql >/tmp/start.sql
    set -- "$@" --init-file=/tmp/start.sql
fi

exec docker-entrypoint.sh mysqld "$@"
