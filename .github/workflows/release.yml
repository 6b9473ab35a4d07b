name: Release
on:
  push:
    tags: ['v*']
  workflow_dispatch:
permissions:
  contents: read
jobs:
  installers:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Test on the official runtime
        run: npm test
      - name: Build the installers
        run: npm run package -- "-c.extraMetadata.homepage=${{ github.server_url }}/${{ github.repository }}"
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: sfumato-${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.exe
            dist/*.dmg
