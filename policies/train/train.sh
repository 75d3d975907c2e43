#!/usr/bin/env bash
# Trains policies/learned.onnx and policies/verifier.onnx again: npm run train. See docs/learned-policy.md.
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

# states NAME TAGS FLAGS... exports subtask_states from a run of the tasks on standard input.
states() {
  cat >"$work/$1.json"
  node dist/harness/cli/main.js run --task "$work/$1.json" --seeds 0 --policy scripted --out "$work/$1" "${@:3}"
  node dist/harness/cli/main.js export subtask-states "$work/$1" --tags "$2" --keep-hidden --image-size 224 --out "$work/$1-states"
}

tasks=dist/policies/train/tasks.js
node $tasks 3000000 300 | states plain ladder,hard --perturb none,camera
node $tasks 3100000 300 | states sloppy ladder,hard --grounding sloppy --perturb disturbance
# At this rate a fresh frame still has the hand over the place, as it is when a rule asks after a release.
node $tasks 3200000 250 | states early fresh --control-hz 80
node $tasks 3300000 400 lids | states lids ladder,hard
node $tasks 3400000 300 | states astray ladder,hard --grounding sloppy
train verifier.py policies/verifier.onnx 8000 "$work"/*-states
