FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY adapters adapters
COPY bot bot
COPY games games
# Packages of more games, by name or by the URL of a wheel, with spaces between them.
ARG PLUGINS=""
RUN python -m venv /opt/paizhuo \
    && /opt/paizhuo/bin/pip install --no-cache-dir -c constraints.txt . $PLUGINS

FROM python:3.13-slim
COPY --from=build /opt/paizhuo /opt/paizhuo
RUN useradd --uid 10001 --no-create-home --home-dir /data paizhuo \
    && install -d -o paizhuo -m 700 /data
USER 10001
WORKDIR /data
VOLUME /data
# XDG_DATA_HOME puts the default database, and PostgreSQL's backups, in the volume.
ENV PATH=/opt/paizhuo/bin:$PATH XDG_DATA_HOME=/data
ENTRYPOINT ["paizhuo"]
CMD ["run"]
