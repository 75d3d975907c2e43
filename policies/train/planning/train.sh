#!/usr/bin/env bash
# Trains the detector, the planner and the verifier again: npm run train:planning. See docs/learned-planner.md.
set -euo pipefail
# shellcheck source=policies/train/prepare.sh
source "$(dirname "$0")/../prepare.sh" planning
tableloop() { node dist/harness/cli/main.js "$@"; }

# scenes FIRST_SEED PERTURBATION [EXPORT_FLAGS...] runs 500 random tasks, and exports their objects and their plans.
scenes() {
  node dist/policies/train/planning/tasks.js "$1" 500 >"$work/$1.json"
  tableloop run --task "$work/$1.json" --seeds 0 --policy scripted --perturb "$2" --out "$work/run-$1"
  tableloop export objects "$work/run-$1" --out "$work/data-$1" "${@:3}"
  # The planner gets the detector's objects, and never a plan's picture.
  tableloop export grounded-plans "$work/run-$1" --image-size 32 --out "$work/data-$1"
}

for seed in 5000000 5001000 5006000 5007000; do scenes $seed none; done
scenes 5002000 camera
scenes 5003000 colors
scenes 5005000 table
scenes 5008000 none --vary light

examples() { node dist/harness/train/planner-examples.js Infinity "$work"/data-*; }
node dist/policies/train/planning/classes.js >"$work/classes.json"
examples | train planning/words.py "$work/words.pt"

# One core each.
export OMP_NUM_THREADS=1
train planning/fit_detector.py "$work/detector.onnx" 18000 "$work/classes.json" "$work"/data-* &
examples | train planning/fit_planner.py "$work/first.onnx" 9000 "$work/classes.json" "$work/words.pt"
examples | train planning/fit_planner.py "$work/planner.onnx" 1750 "$work/classes.json" "$work/words.pt" "$work/first.pt"
wait $!

# states RUN TAGS FRAMES exports subtask_states for the verifier.
states() {
  tableloop export subtask-states "$work/run-$1" --tags "$2" --frames "$3" --keep-hidden --image-size 224 --out "$work/states-$1-$2"
}

# more FIRST_SEED TASKS FLAGS... runs tasks of the policy's curriculum, whose containers are fuller.
more() {
  node dist/policies/train/tasks.js "$1" "$2" >"$work/$1.json"
  tableloop run --task "$work/$1.json" --seeds 0 --policy scripted --out "$work/run-$1" "${@:3}"
}

more 3100000 250 --grounding sloppy --perturb disturbance
# At this rate a fresh frame still has the hand over the place, as it is when a rule asks after a release.
more 3200000 150 --control-hz 80
states 5002000 ladder,hard 3500
states 5000000 ladder,matched 2000
states 3100000 ladder,hard 4000
states 3100000 all 1500
states 3200000 fresh 1000
train verifier.py "$work/verifier.onnx" 7000 "$work"/states-*
cp "$work"/{detector,planner,verifier}.onnx policies
