# Build from the repository's root: docker build -f deploy/Dockerfile -t tablehost .
FROM python:3.14-slim
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY protocol protocol
COPY server server
COPY client client
RUN pip install --no-cache-dir --constraint constraints.txt . \
    && useradd --system tablehost \
    && install --directory --owner tablehost /data

USER tablehost
WORKDIR /data
ENV TABLEHOST_DATA=/data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/api/health')"]
CMD ["tablehost", "serve", "--host", "0.0.0.0"]
