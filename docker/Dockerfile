FROM python:3.12-slim
COPY pyproject.toml README.md /tttdb/
COPY sql /tttdb/sql
COPY src /tttdb/src
RUN pip install --no-cache-dir /tttdb
USER nobody
CMD ["tttdb", "build"]
