#!/usr/bin/env bash
# Tests a published claim, and prints its table: npm run claims -- NAME [SHARE]. See docs/claims.md.
set -euo pipefail
case ${1:-} in
grounding) PYTHON=unused ;; # It trains nothing.
data | tuning) ;;
*)
  echo "Name a claim: npm run claims -- grounding, data or tuning" >&2
  exit 2
  ;;
esac
if ! [[ ${2:-1} =~ ^(1(\.0*)?|0?\.0*[1-9][0-9]*)$ ]]; then
  echo "The share of the budget must be above 0 and at most 1, such as 0.05" >&2
  exit 2
fi
# shellcheck source=policies/train/prepare.sh
source "$(dirname "$0")/prepare.sh" "claims/$1${2:+-$2}"
# A Python that lacks a package fails now, and not after the exports.
[ "$1" = grounding ] || "$PYTHON" -c 'import torch, onnx, peft, pyarrow, transformers'
PYTHON=$PYTHON exec node dist/harness/claims/main.js "$work" "$@"
