FROM python:3.15-slim

# Floe keeps its database in this folder, and refuses to start unless a volume is mounted there.
# There is no VOLUME line, because Docker would then supply one that is lost with the container.
ENV FLOE_VOLUME=/data PYTHONUNBUFFERED=1

WORKDIR /app
COPY . .
RUN pip install --no-cache-dir --root-user-action=ignore -r requirements.txt && python -m compileall -q bot cogs

# It runs as root, since that is who owns a fresh volume on Railway.
CMD ["floe", "run"]
