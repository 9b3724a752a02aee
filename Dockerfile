FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/asalto && /opt/asalto/bin/pip install --no-cache-dir -c /source/constraints.txt '/source[s3]'

FROM python:3.12-slim
COPY --from=build /opt/asalto /opt/asalto
# A new volume takes its owner and mode from this folder.
RUN useradd --uid 1000 --create-home asalto && install -d -o asalto -g asalto -m 700 /data
ENV PATH=/opt/asalto/bin:$PATH ASALTO_DATA=/data PYTHONUNBUFFERED=1
USER asalto
WORKDIR /home/asalto
VOLUME /data
EXPOSE 8000
CMD ["asalto", "serve", "--host", "0.0.0.0", "--port", "8000"]
