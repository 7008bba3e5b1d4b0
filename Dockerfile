# The bridgerec program on Debian. See docs/deployment.md.
ARG BASE_IMAGE=debian:12-slim
ARG MICROMAMBA_IMAGE=mambaorg/micromamba:2

FROM ${MICROMAMBA_IMAGE} AS micromamba

FROM ${BASE_IMAGE} AS build
WORKDIR /src
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY scripts/common.sh scripts/packages.txt scripts/toolchain.sh scripts/
RUN bash -c 'source scripts/common.sh; install_packages ca-certificates dpkg-dev; install_build_packages'
ENV PATH=/src/build/toolchain/bin:$PATH

COPY CMakeLists.txt CMakePresets.json ./
COPY cmake cmake
COPY proto proto
COPY core core
COPY client client
COPY server server
COPY cli cli
RUN cmake --preset default -DBUILD_TESTING=OFF -DCMAKE_COMPILE_WARNING_AS_ERROR=OFF \
 && cmake --build build --parallel "$(nproc)" --target bridgerec

COPY LICENSE README.md CHANGELOG.md ./
COPY docs docs
# The libraries' package names carry versions, so they are read off the program.
RUN cmake --install build --component program --prefix /out --strip \
 && mkdir debian && touch debian/control \
 && mkdir /out/DEBIAN && dpkg-shlibdeps -O /out/bin/bridgerec >substvars && rmdir /out/DEBIAN \
 && sed -n 's/^shlibs:Depends=//p' substvars >/depends

FROM ${BASE_IMAGE}
COPY --from=build /depends /tmp/depends
# OpenBLAS comes in several builds behind one library name; this is the one that is tested.
# A minimal base has no useradd. A new named volume takes its owner from the directory that it covers.
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get satisfy -y -qq --no-install-recommends \
      "$(cat /tmp/depends)" libopenblas0-pthread ca-certificates \
 && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/depends \
 && echo 'bridgerec:x:10001:' >>/etc/group \
 && echo 'bridgerec:x:10001:10001::/nonexistent:/usr/sbin/nologin' >>/etc/passwd \
 && install -d -o 10001 -g 10001 -m 0750 /store /data
COPY --from=build /out /usr/local

# By number, or Kubernetes cannot tell that it is not root.
USER 10001:10001
EXPOSE 50051 9464
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["bridgerec", "health"]
ENTRYPOINT ["bridgerec"]
# Refuses to start until it is given tokens or client certificates, as by BRIDGEREC_TOKEN_FILE.
CMD ["serve", "--store=/store", "--listen=0.0.0.0:50051", "--metrics-listen=0.0.0.0:9464"]
