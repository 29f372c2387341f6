# The solver is compiled for a whole family of processors, so that no container compiles at start.
FROM python:3.11-slim AS base-amd64
ENV NUMBA_CPU_NAME=x86-64-v3

FROM python:3.11-slim AS base-arm64
ENV NUMBA_CPU_NAME=generic

FROM base-${TARGETARCH}
ENV NUMBA_CPU_FEATURES="" \
    KIBITZ_CORE_CACHE=/var/cache/kibitz \
    PYTHONUNBUFFERED=1

COPY . /src
RUN pip install --no-cache-dir /src \
    && useradd --uid 10001 --no-create-home kibitz \
    && install --directory --owner kibitz "$KIBITZ_CORE_CACHE"
USER 10001

RUN ["python", "-c", "import kibitz; kibitz.warm_up()"]

EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=300s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["kibitz-service", "--host", "0.0.0.0", "--port", "8000"]
