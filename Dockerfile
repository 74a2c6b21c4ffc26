FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir '/src[cluster]'
# The group may write too, for platforms that pick a user of their own.
RUN install -d -o 10001 -g 0 -m 770 /data

USER 10001:0
VOLUME /data
WORKDIR /data
ENV LOGIK_DB=/data/server.db LOGIK_HOST=0.0.0.0
EXPOSE 8765

HEALTHCHECK CMD ["python", "-c", "import http.client; c = http.client.HTTPConnection('127.0.0.1', 8765); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["logik", "serve"]
