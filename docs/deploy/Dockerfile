# From the top of the repository: docker build -f docs/deploy/Dockerfile -t batak .

FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/batak && /opt/batak/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/batak /opt/batak
RUN useradd --system batak && install -d -o batak -m 700 /data
USER batak
# libpq looks for certificates in the home folder.
ENV PATH=/opt/batak/bin:$PATH BATAK_DATA_DIR=/data HOME=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["batak", "serve", "--host", "0.0.0.0", "--port", "8000"]
