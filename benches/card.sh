#!/usr/bin/env bash
# Runs the checks and the benchmark on a real NVIDIA card. Its arguments go to compare.py.
set -euo pipefail
cd "$(dirname "$0")/.."

RBM_TEST_CARD=1 cargo test -p rbm-tests --test cuda -- --show-output
cargo build --release -p rbm-cli
python3 benches/compare.py --device cuda "$@"
