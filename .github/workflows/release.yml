name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
          - { os: macos-latest, target: aarch64-apple-darwin, suffix: "" }
          - { os: macos-latest, target: x86_64-apple-darwin, suffix: "" }
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, suffix: "" }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: pipx install maturin==1.17.1
      # The source that apt offers is that of the newest glibc, so that is the one to link.
      - if: runner.os == 'Linux'
        run: |
          sudo sed -i 's/^Types: deb$/Types: deb deb-src/' /etc/apt/sources.list.d/ubuntu.sources
          sudo apt-get update
          sudo apt-get install -y libc6-dev
          .github/release/glibc.sh target/glibc
      - if: runner.os == 'Linux'
        uses: actions/upload-artifact@v7
        with:
          name: glibc
          path: target/glibc
          if-no-files-found: error
      - run: .github/release/build.sh "$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.target }}
          path: target/wheels/*.whl
          if-no-files-found: error
      - uses: actions/upload-artifact@v7
        with:
          name: program-${{ matrix.target }}
          path: target/${{ matrix.target }}/release/strlint${{ matrix.suffix }}
          if-no-files-found: error

  app:
    runs-on: ubuntu-latest
    env:
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
      - run: npm --prefix web ci
      - run: npm --prefix web run build
      - uses: actions/upload-artifact@v7
        with:
          name: app
          path: web/dist/strlint.html

  pack:
    needs: [build, app]
    runs-on: ubuntu-latest
    env:
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: target/built
      - run: rustup toolchain install stable --profile minimal
      - run: cargo install --locked --features cli cargo-about@0.9.3
      - run: pipx install wheel
      - run: npm --prefix editors/vscode ci
      - run: .github/release/pack.sh target/built target/dist
      - uses: actions/upload-artifact@v7
        with:
          name: downloads
          path: target/dist/*

  draft:
    needs: pack
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: downloads
      - run: sha256sum strlint-* strlint.html >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes strlint-* strlint.html SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
