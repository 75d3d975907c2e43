#!/usr/bin/env bash
# Trains policies/learned.onnx again: npm run train. See docs/learned-policy.md.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=runs/train
mkdir -p "$work"

npm run setup
[ -d .venv ] || python3 -m venv .venv
.venv/bin/pip install --quiet -r policies/train/requirements.txt

# Keeps freed tensors in the process: on a virtual machine, fresh pages cost more than the arithmetic.
export MALLOC_MMAP_THRESHOLD_=2000000000 MALLOC_TRIM_THRESHOLD_=4000000000

# collect NAME FIRST_SEED SAMPLES [STUDENT] runs two processes, each with its own seeds and that many samples.
collect() {
  node dist/policies/train/collect.js "$work/$1-0.bin" "$2" "${@:3}" &
  node dist/policies/train/collect.js "$work/$1-1.bin" $(($2 + 100000)) "${@:3}"
  wait $!
}
fit() { .venv/bin/python -W ignore policies/train/fit.py "$@"; }

collect teacher 1000000 35000
fit "$work/first.onnx" 6000 "$work"/teacher-?.bin
collect student 2000000 20000 "$work/first.onnx"
fit "$work/second.onnx" 8000 "$work"/teacher-?.bin "$work"/student-?.bin --resume "$work/first.pt"
cp "$work/second.onnx" policies/learned.onnx
rm "$work"/*.bin
