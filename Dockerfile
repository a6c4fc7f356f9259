FROM python:3.12-slim

RUN useradd --create-home --uid 1000 sentidb \
    && install --directory --owner sentidb --group sentidb --mode 700 /data /cache

COPY . /src
RUN pip install --no-cache-dir "/src[dask]"

USER sentidb
ENV SENTIDB_HOME=/data SENTIDB_CACHE=/cache PYTHONUNBUFFERED=1
WORKDIR /home/sentidb
CMD ["sentidb", "schedule", "run"]
