#!/usr/bin/env bash
# Trains policies/learned.onnx again: npm run train. See docs/learned-policy.md.
set -euo pipefail
# shellcheck source=policies/train/prepare.sh
source "$(dirname "$0")/prepare.sh" train

# collect NAME FIRST_SEED SAMPLES [STUDENT] runs two processes, each with its own seeds and that many samples.
collect() {
  node dist/policies/train/collect.js "$work/$1-0" "$2" "${@:3}" &
  node dist/policies/train/collect.js "$work/$1-1" $(($2 + 100000)) "${@:3}"
  wait $!
}

collect teacher 1000000 60000
train camera.py "$work/camera.pt" 8000 "$work"/teacher-?.views
train fit.py "$work/first.onnx" 8000 "$work"/teacher-?.samples --camera "$work/camera.pt"
collect student 2000000 50000 "$work/first.onnx"
train fit.py "$work/second.onnx" 9000 "$work"/*.samples --camera "$work/camera.pt" --resume "$work/first.pt" --rate 2e-3
cp "$work/second.onnx" policies/learned.onnx
rm "$work"/*.samples "$work"/*.views
