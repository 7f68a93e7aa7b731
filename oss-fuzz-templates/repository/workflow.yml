{{=<% %>=}}# Fuzzes each pull request for ten minutes. Each night it fuzzes for an hour, and then prunes the corpus.
# The corpus is kept among the runs' artifacts. To keep it in a git repository instead, set the secret
# FUZZ_CORPUS_REPOSITORY to https://TOKEN@github.com/OWNER/NAME.git.
name: ClusterFuzzLite
on:
  pull_request:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
permissions: read-all
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}
jobs:
  fuzz:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [<%sanitizers%>]
    steps:
      # The actions choose their image by .clusterfuzzlite/project.yaml, before they clone anything.
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ secrets.GITHUB_TOKEN }}
          storage-repo: ${{ secrets.FUZZ_CORPUS_REPOSITORY }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: ${{ github.event_name == 'pull_request' && 'code-change' || 'batch' }}
          fuzz-seconds: ${{ github.event_name == 'pull_request' && 600 || 3600 }}
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ secrets.GITHUB_TOKEN }}
          storage-repo: ${{ secrets.FUZZ_CORPUS_REPOSITORY }}
  prune:
    needs: fuzz
    if: ${{ !cancelled() && github.event_name != 'pull_request' }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: prune
          fuzz-seconds: 600
          github-token: ${{ secrets.GITHUB_TOKEN }}
          storage-repo: ${{ secrets.FUZZ_CORPUS_REPOSITORY }}
