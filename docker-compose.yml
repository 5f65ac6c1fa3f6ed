# docker compose up -d
# docker compose exec mysql mysql -u player -p tttdb        (the password is `player`)
#
# The passwords are for one's own machine, and the port is published on loopback only.
services:
  mysql:
    image: mysql:8.4
    entrypoint: ["bash", "/tttdb-start.sh"]
    environment:
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
      MYSQL_DATABASE: tttdb
      MYSQL_USER: owner
      MYSQL_PASSWORD: ${TTTDB_OWNER_PASSWORD:-owner}
    ports:
      - 127.0.0.1:${TTTDB_PORT:-3306}:3306
    volumes:
      - data:/var/lib/mysql
      - ./docker/start.sh:/tttdb-start.sh:ro
      - ./sql/server/limits.sql:/docker-entrypoint-initdb.d/limits.sql:ro
      - ./docker/player.sql:/docker-entrypoint-initdb.d/player.sql:ro
    healthcheck:
      # Over TCP, because the temporary server that sets up the data listens only on a socket.
      test: ["CMD", "mysqladmin", "ping", "--host=127.0.0.1", "--silent"]
      interval: 2s
      timeout: 5s
      retries: 60

  build:
    build:
      context: .
      dockerfile: docker/Dockerfile
    command: ["tttdb", "build", "3x3", "3x3-misere", "3x4", "notakto"]  # What the lab needs.
    environment:
      TTTDB_URL: mysql://owner@mysql/tttdb
      MYSQL_PWD: ${TTTDB_OWNER_PASSWORD:-owner}
    depends_on:
      mysql:
        condition: service_healthy
    restart: "no"

volumes:
  data:
