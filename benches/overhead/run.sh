#!/usr/bin/env bash
# Times one update at 784×500 in Rust and through each binding, by turns, and keeps each one's best.
# The Python package must be installed. The argument is MNIST's training images.
set -euo pipefail
data=$(realpath "$1")
cd "$(dirname "$0")/../.."
here=benches/overhead built=$PWD/target/release

cargo build --release -p librbm -p rbm-cli -p rbm-tests --lib --bins --example step
./install.sh "$built/prefix" --from "$built" >/dev/null
link=(-O2 -Iinclude -L"$built/prefix/lib" -lrbm "-Wl,-rpath,$built/prefix/lib")
cc $here/step.c "${link[@]}" -o "$built/step-c"
c++ -std=c++17 -xc++ $here/step.c "${link[@]}" -o "$built/step-cpp"

for _ in 1 2 3 4 5; do
    echo "Rust $("$built/examples/step" "$data")"
    echo "C $("$built/step-c" "$data")"
    echo "C++ $("$built/step-cpp" "$data")"
    echo "Python $(python3 $here/step.py "$data")"
    echo "Julia $(LIBRBM=$built/librbm.so julia --project=bindings/julia $here/step.jl "$data")"
done | sort -k2 -g | awk '
    !($1 in best) { best[$1] = $2 }
    END { for (name in best) printf "%-7s %.0f µs, %+.1f%%\n", name, 1e6 * best[name], 100 * (best[name] / best["Rust"] - 1) }'
