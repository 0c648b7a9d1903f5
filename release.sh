#!/usr/bin/env bash
set -euo pipefail

usage="Usage: $0 [FOLDER]

Builds a release for Linux on this kind of processor, into FOLDER or else dist: a Python wheel, and
an archive of what install.sh installs. Both run wherever glibc is 2.17 or later.
It needs cargo and Python 3.11, and fetches its other tools from PyPI into cargo's target folder."

case "$#:${1-}" in
    1:-h | 1:--help) echo "$usage"; exit ;;
    0: | 1:[!-]*) ;;
    *) echo "$usage" >&2; exit 2 ;;
esac
[ "$(uname)" = Linux ] || { echo "$0: releases are built on Linux" >&2; exit 1; }

root=$(realpath "$(dirname "$0")")
out=$(realpath -m "${1:-$root/dist}")
target=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$out"
cd "$root"

python3 -m venv "$target/release-tools"
export PATH=$target/release-tools/bin:$PATH
pip install --quiet --disable-pip-version-check -r .ci/release-requirements.txt

# Zig links against the symbols of an old glibc, whichever this system has.
glibc=2.17
triple=$(uname -m)-unknown-linux-gnu
platform=manylinux_${glibc/./_}_$(uname -m)
# A release is built once, so it can afford the optimising that speeds up files of many HDF5 chunks.
cargo-zigbuild build --release --locked --target "$triple.$glibc" --target-dir "$target" \
    --config profile.release.package.hdf5-pure.opt-level=1 --package librbm --package rbm-cli
built=$target/$triple/release

# auditwheel gives the wheel its tag, and refuses one that needs more of a system than the tag allows.
(cd bindings/python && RBM_LIBRARY=$built/librbm.so hatchling build --target wheel --directory "$scratch")
auditwheel repair --plat "$platform" --only-plat --wheel-dir "$out" "$scratch"/*.whl

name=librbm-$("$built/rbm" --version | cut -d' ' -f2)-linux-$(uname -m)
./install.sh "$scratch/$name" --from "$built" >/dev/null
install -D -m 644 -t "$scratch/$name/share/doc/librbm" LICENSE-APACHE LICENSE-MIT
tar --create --gzip --owner=0 --group=0 --file "$out/$name.tar.gz" --directory "$scratch" "$name"
echo "Wrote a wheel and $name.tar.gz into $out"
