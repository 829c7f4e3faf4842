# Not built or run by this project's tests; docs/deploy.md says what to check.
FROM node:24-bookworm-slim AS build
WORKDIR /opt/countersign
COPY . .
RUN npm ci --ignore-scripts \
  && node scripts/build.mjs \
  && npm prune --omit=dev --ignore-scripts \
  && rm -rf .next/cache

FROM node:24-bookworm-slim
# What a runner needs for itself and for a Gradle wrapper. Add your agents and other toolchains in an image on top.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    bubblewrap ca-certificates default-jdk-headless git git-lfs openssh-client procps ripgrep socat \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/countersign /opt/countersign
RUN ln -s /opt/countersign/dist/cli.mjs /usr/local/bin/countersign \
  && install --directory --owner=node --group=node --mode=700 /data
ENV COUNTERSIGN_DATA_DIR=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 4870
ENTRYPOINT ["countersign"]
CMD ["start", "--host", "0.0.0.0"]
