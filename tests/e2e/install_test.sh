#!/usr/bin/env bash
# Installs the build in $1 elsewhere, trains and serves from there, and queries through a separate CMake
# project that knows only the installation.
set -euo pipefail

example=$(cd "$(dirname "$0")/../../client/examples/cpp" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/first" >/dev/null
mv "$work/first" "$work/prefix"
cp -r "$example" "$work/example"
cd "$work"
if grep -rlF "$1" prefix/lib*/cmake prefix/include; then
  echo "these files refer to the build directory" >&2
  exit 1
fi
if grep -rlF store.proto prefix/lib* prefix/include prefix/share/bridgerec; then
  echo "the client libraries contain the store's records" >&2
  exit 1
fi
[[ $(readelf --dynamic prefix/bin/bridgerec) == *"path: [\$ORIGIN/../lib/bridgerec]"* ]]
[[ $(ldd prefix/bin/bridgerec) == *"/lib/bridgerec/libstdc++.so.6 "* ]]

prefix/bin/bridgerec sample --out dataset --scale 0.1
prefix/bin/bridgerec train --domain movies=dataset/movies.csv music=dataset/music.csv --target music --store store
cmake -S example -B example/build -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" \
  -DCMAKE_BUILD_RPATH="$work/prefix/lib/bridgerec" --log-level=ERROR
cmake --build example/build

exec {output}< <(exec prefix/bin/bridgerec serve --store store --listen 127.0.0.1:0 --metrics-listen 127.0.0.1:0)
server=$!
trap 'kill "$server"; wait "$server"; rm -rf "$work"' EXIT
read -r ready <&"$output"
address=${ready#* on }
example/build/recommend "${address%%,*}" music customer-1 >linked.txt
prefix/bin/bridgerec recommend --store store --target music --user customer-1 | sed 1d | cut -d, -f3 |
  diff - linked.txt
