# From the top of the checkout: docker build -f deploy/Dockerfile -t wordle-golf .

FROM docker.io/library/debian:12-slim AS build
WORKDIR /src
COPY deploy/packages.txt deploy/
COPY deploy/scripts/packages.sh deploy/scripts/
RUN apt-get update \
    && apt-get install -y --no-install-recommends make \
    && deploy/scripts/packages.sh build
COPY . .
# The build sees no Git history: --build-arg VERSION="$(make -s version)" names the commit.
ARG VERSION
RUN make install DESTDIR=/stage ${VERSION:+VERSION=$VERSION} \
    && strip /stage/usr/local/bin/wordle-golf \
        /stage/usr/local/libexec/wordle-golf/*-scorecard /stage/usr/local/libexec/wordle-golf/*-reader

FROM docker.io/library/debian:12-slim
# The font cache is made now, so that the container needs nowhere to write.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        ca-certificates curl fontconfig fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core \
        libcairo2 libcurl4 libjansson4 libmicrohttpd12 libpangocairo-1.0-0 libpq5 libssl3 \
        libwebsockets17 libcsv3 libexpat1 libicu72 libyajl2 libzip4 \
    && rm -rf /var/lib/apt/lists/* \
    && fc-cache --system-only \
    && useradd --uid 10001 --user-group --home-dir /nonexistent --shell /usr/sbin/nologin wordle-golf
COPY --from=build /stage/ /
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
# In Socket Mode too, since probes and scrapes come from outside the container.
ENV WORDLE_GOLF_BIND=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s \
    CMD curl --fail --silent --noproxy '*' "http://127.0.0.1:${PORT:-8080}/live"
ENTRYPOINT ["/usr/local/bin/wordle-golf"]
CMD ["serve"]
