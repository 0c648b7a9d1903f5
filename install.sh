#!/bin/sh
set -eu

usage="Usage: $0 PREFIX [--from FOLDER]

Builds librbm and installs into PREFIX its shared and static library, the C and C++ headers,
the rbm command, a pkg-config file and a CMake package. The prefix can be moved afterwards.

  --from FOLDER  Build nothing, and take what cargo has built there, such as target/release"

case "$#:${1-}:${2-}" in
    1:-h: | 1:--help:) echo "$usage"; exit ;;
    1:[!-:]* | 3:[!-:]*:--from) prefix=$1 built=${3-} ;;
    *) echo "$usage" >&2; exit 2 ;;
esac

root=$(dirname "$0")
if [ -z "$built" ]; then
    target=${CARGO_TARGET_DIR:-$root/target}
    cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$target" \
        --package librbm --package rbm-cli
    built=$target/release
fi

case $(uname) in
    Darwin) link=librbm.dylib shared=librbm.1.dylib ;;
    *) link=librbm.so shared=librbm.so.1 ;;
esac
for file in "$link" librbm.a rbm; do
    [ -f "$built/$file" ] || { echo "$0: $built/$file is missing" >&2; exit 1; }
done

mkdir -p "$prefix/bin" "$prefix/include/rbm" "$prefix/lib/pkgconfig" "$prefix/lib/cmake/rbm"
install -m 755 "$built/rbm" "$prefix/bin/"
install -m 755 "$built/$link" "$prefix/lib/$shared"
ln -sf "$shared" "$prefix/lib/$link"
install -m 644 "$built/librbm.a" "$prefix/lib/"
install -m 644 "$root/include/rbm.h" "$root/include/rbm.hpp" "$prefix/include/"
install -m 644 "$root"/include/rbm/*.hpp "$prefix/include/rbm/"

version=$(sed -n 's/^#define RBM_VERSION "\(.*\)"$/\1/p' "$root/include/rbm.h")
for file in pkgconfig/rbm.pc cmake/rbm/rbm-config.cmake cmake/rbm/rbm-config-version.cmake; do
    sed "s/@VERSION@/$version/; s/@SHARED@/$shared/" \
        "$root/crates/librbm/package/${file##*/}.in" > "$prefix/lib/$file"
    chmod 644 "$prefix/lib/$file"
done
echo "Installed librbm $version into $prefix"
