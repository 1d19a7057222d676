version: "2"

run:
  build-tags: [integration]
  allow-parallel-runners: true

linters:
  default: none
  enable:
    - bodyclose
    - depguard
    - errcheck
    - errorlint
    - gocritic
    - govet
    - ineffassign
    - misspell
    - revive
    - staticcheck
    - unparam
    - unused
    - usestdlibvars
  settings:
    depguard:
      rules:
        rules-know-no-transport-or-storage:
          files:
            - "**/internal/engine/**"
            - "**/internal/policy/**"
            - "**/internal/task/**"
            - "**/internal/workflow/**"
            - "!$test"
          deny:
            - { pkg: github.com/aws, desc: AWS belongs in an adapter }
            - { pkg: net/http, desc: HTTP belongs in a transport }
            - { pkg: github.com/danielgtaylor/huma, desc: HTTP belongs in a transport }
            - { pkg: github.com/modelcontextprotocol, desc: MCP belongs in a transport }
            - { pkg: database/sql, desc: SQL belongs in an adapter }
            - { pkg: modernc.org/sqlite, desc: SQL belongs in an adapter }
            - { pkg: quorate/internal/storage/dynamo, desc: imports point inward and an adapter is outside }
    revive:
      rules:
        - name: context-as-argument
          arguments:
            - allowTypesBefore: "*testing.T,*testing.B,testing.TB"
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: increment-decrement
        - name: indent-error-flow
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unreachable-code
        - name: var-declaration
        - name: var-naming
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [quorate]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
