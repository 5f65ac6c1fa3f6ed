# Laid over docker-compose.yml, this opens the server to a class. See docs/teaching.md.
name: tttdb-class  # A volume of its own, which has never held the well-known passwords.

services:
  mysql:
    command: ["--require-secure-transport=ON"]
    environment:
      MYSQL_ROOT_HOST: localhost
      MYSQL_PASSWORD: ${TTTDB_OWNER_PASSWORD:?choose a password for the owner}
    ports:
      - ${TTTDB_ADDRESS:?give the address that students reach this machine at}:${TTTDB_PORT:-3306}:3306
    volumes:
      # In the place of player.sql, so that there is no shared account.
      - ./docker/teacher.sql:/docker-entrypoint-initdb.d/player.sql:ro
