version: "2"
run:
  tests: true
  build-tags: [e2e, testclock]
linters:
  default: standard
  enable: [errorlint, misspell, nolintlint, unconvert]
  settings:
    staticcheck:
      dot-import-whitelist: [github.com/parley/parley/internal/testkit]
    misspell:
      ignore-rules: [cancelled]
  exclusions:
    rules:
      # MCP has deprecated roots, but they are still how an editor names its open folder.
      - linters: [staticcheck]
        text: "SA1019: .* the roots feature is deprecated"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
