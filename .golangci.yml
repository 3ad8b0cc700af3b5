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
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
