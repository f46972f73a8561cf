name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.task }} on ${{ matrix.os }}, Node ${{ matrix.node }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
        # The oldest that Wheelhouse accepts, and each release that is still maintained.
        node: [20, 22, 24, 26]
        task: [tests, installs]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          # npm cannot install from a shallow clone.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
          cache-dependency-path: '**/package-lock.json'
      # No Node release brings it yet, and it changes what an install may do.
      - run: npm install --global npm@12
        if: matrix.node == 26

      # The sandbox is made of user namespaces, which Ubuntu 24.04 restricts for ordinary users.
      # Set-up asks before it uses sudo, and there is no terminal here to answer in.
      - name: Allow the sandbox, and install the system's packages
        if: runner.os == 'Linux'
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          mkdir -p dist/.setup-system
          sudo "$(command -v node)" relay/setup/main.js system

      # Set-up fetches glab, actionlint and uv with it.
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.task == 'tests' && runner.os == 'Linux'
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
        if: matrix.task == 'tests' && runner.os == 'Linux'

      # On macOS gh trusts only the Keychain, so it cannot be pointed at the stand-in GitHub.
      - name: Check, and test the engine and the pages
        if: matrix.task == 'tests' && runner.os == 'macOS'
        run: |
          npm run check
          npm test -- test/workers test/web

      - run: npm run test:installs
        if: matrix.task == 'installs'
