# From the root of the checkout: docker build -f deploy/Dockerfile -t forum-streamer .
FROM python:3.11-slim-bookworm AS build
COPY . /src
RUN python -m venv /opt/streamer && /opt/streamer/bin/pip install --no-cache-dir /src

FROM python:3.11-slim-bookworm
RUN groupadd --gid 10001 streamer \
    && useradd --uid 10001 --gid 10001 --home-dir /var/lib/streamer --shell /usr/sbin/nologin streamer \
    && install -d -o 10001 -g 10001 -m 0700 /var/lib/streamer
COPY --from=build /opt/streamer /opt/streamer
ENV PATH=/opt/streamer/bin:$PATH
ENV STREAMER_STATE__DIR=/var/lib/streamer/state
ENV STREAMER_METRICS__ADDRESS=0.0.0.0
ENV XDG_CACHE_HOME=/var/lib/streamer/cache
# Every command reads a config.yaml that is mounted here.
WORKDIR /etc/streamer
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
VOLUME /var/lib/streamer
EXPOSE 9108
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 9108); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["streamer"]
CMD ["run"]
