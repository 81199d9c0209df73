FROM python:3.13-slim

WORKDIR /source
COPY requirements.lock .
RUN pip install --no-cache-dir --require-hashes -r requirements.lock
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --create-home spadework \
    && install -d -o spadework -m 700 /data

USER spadework
WORKDIR /data
ENV SPADEWORK_DATA=/data PYTHONUNBUFFERED=1
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["spadework", "serve", "--host", "0.0.0.0"]
