#!/usr/bin/env bash
# Repeats VP-VLA's ablations, and prints their tables: npm run ablations [-- STEPS]. See docs/ablations.md.
set -euo pipefail
# shellcheck source=policies/train/prepare.sh
source "$(dirname "$0")/../prepare.sh" ablations
code=dist/policies/train/ablation
steps=${1:-700}
networks=16

node $code/collect.js "$work/0.frames" 4000000 450 &
node $code/collect.js "$work/1.frames" 4100000 450
wait $!

# one VARIANT trains its networks on one core, and prints their success rates.
one() {
  [ "$1" = follow-mark ] || OMP_NUM_THREADS=1 train ablation/reader.py "$work" "$1" "$networks" "$steps"
  node "$code/evaluate.js" "$work" "$1" "$networks" 10000 20
}
export -f one train
export work code steps networks PYTHON
printf '%s\n' full only-image ground-always ground-never dot both-marks no-prompt follow-mark |
  xargs -P "$(nproc)" -L 1 bash -ec 'one "$@"' - >"$work/rates.jsonl"
rm "$work"/?.frames
node dist/harness/claims/main.js "$work" ablations
