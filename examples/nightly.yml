# A nightly regression run for GitHub Actions. Copy it to .github/workflows/ in a project that has tableloop in its
# package.json, and set POLICY. The first night becomes the baseline. To replace it, start the workflow with "promote".
name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      promote:
        description: Make this run the baseline
        type: boolean
        default: false

permissions:
  contents: read

# Two runs at once would each save their own folder of nights.
concurrency: nightly

env:
  POLICY: checkpoints/latest.onnx
  ONNXRUNTIME_NODE_INSTALL: skip

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm ci
      - run: npx tableloop run --suite core --seeds 0..49 --policy "$POLICY" --shard "$SHARD/4" --out "shards/$SHARD"
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shards
          retention-days: 1

  gate:
    needs: shard
    runs-on: ubuntu-latest
    env:
      NIGHT: nights/${{ github.run_number }}-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm ci
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      # GitHub drops a cache that is not used for a week. Keep the folder elsewhere if nights may pause for longer.
      - uses: actions/cache/restore@v6
        with:
          path: nights
          key: ${{ env.NIGHT }}
          restore-keys: nights/
      - id: merge
        run: npx tableloop merge shards/* --out "$NIGHT"
      - if: inputs.promote || hashFiles('nights/baseline.json') == ''
        run: npx tableloop promote "$NIGHT"
      - name: Gate
        run: >-
          npx tableloop compare nights "$NIGHT" --save --markdown "$GITHUB_STEP_SUMMARY" --junit junit.xml
      - if: ${{ !cancelled() && steps.merge.outcome == 'success' }}
        run: npx tableloop report "$NIGHT" --out report
      - if: ${{ !cancelled() && steps.merge.outcome == 'success' }}
        uses: actions/upload-artifact@v7
        with:
          name: report
          path: |
            report
            junit.xml
      - if: ${{ !cancelled() && steps.merge.outcome == 'success' }}
        uses: actions/cache/save@v6
        with:
          path: nights
          key: ${{ env.NIGHT }}
