# This has been linted with actionlint, and never run.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  # The scripts install Debian's packages.
  debian:
    strategy:
      fail-fast: false
      matrix:
        script: ${{ fromJSON(github.ref_type == 'tag' && '["run", "platforms", "package"]' || '["run"]') }}
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The container's user does not own the checkout.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: apt-get update && ".ci/$SCRIPT"
        env:
          SCRIPT: ${{ matrix.script }}
      - if: matrix.script == 'package'
        uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            target/package/*.tar.gz
            target/package/*.zip
            target/package/*.nupkg

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo test --locked

  release:
    if: github.ref_type == 'tag'
    needs: [debian, others]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*
        env:
          GH_TOKEN: ${{ github.token }}
