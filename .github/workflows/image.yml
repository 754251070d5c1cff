# Builds the card image for each release, and adds it to the release's files.
name: Image

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  build:
    runs-on: ubuntu-24.04-arm
    env:
      GH_TOKEN: ${{ github.token }}
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/checkout@v5
      - run: sudo apt-get update
      - run: sudo apt-get install --yes cpio debian-archive-keyring device-tree-compiler dosfstools genimage kmod mmdebstrap mtools
      - run: python3 dev.py image --url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$TAG"
      - run: gh release upload "$TAG" dist/*
