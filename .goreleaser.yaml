version: 2
project_name: parley
before:
  hooks:
    - go run ./internal/cli/generate .tools/generated
builds:
  - &build
    id: usual-processors
    main: ./cmd/parley
    env: [CGO_ENABLED=0]
    targets: [linux_amd64, darwin_arm64, windows_amd64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/parley/parley/internal/cli.version={{ .Version }}"]
  - <<: *build
    id: other-processors
    targets: [linux_arm64, darwin_amd64, windows_arm64]
    skip: '{{ isEnvSet "PARLEY_QUICK_RELEASE" }}'
archives:
  - format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - LICENSE
      - README.md
      - docs/*
      - { src: .tools/generated/man/*, dst: man }
      - { src: .tools/generated/completions/*, dst: completions }
nfpms:
  - formats: [deb]
    maintainer: The parley authors
    license: MIT
    section: devel
    description: Lets an AI coding agent ask a person several structured questions at once.
    contents:
      - { src: LICENSE, dst: /usr/share/doc/parley/copyright }
      - { src: .tools/generated/man/*, dst: /usr/share/man/man1/ }
      - { src: .tools/generated/completions/parley.bash, dst: /usr/share/bash-completion/completions/parley }
      - { src: .tools/generated/completions/_parley, dst: /usr/share/zsh/vendor-completions/_parley }
      - { src: .tools/generated/completions/parley.fish, dst: /usr/share/fish/vendor_completions.d/parley.fish }
snapshot:
  version_template: "{{ .Version }}-dev"
release:
  disable: true
