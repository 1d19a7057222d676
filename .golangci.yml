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
        policy-is-pure:
          files: ["**/internal/policy/**", "!$test"]
          list-mode: strict
          allow: [cmp, errors, iter, maps, slices, strconv, strings, time, github.com/bmatcuk/doublestar, quorate/internal/base/limits]
        the-workflow-model-knows-only-policy:
          files: ["**/internal/workflow/*.go", "!$test"]
          list-mode: strict
          allow: [cmp, maps, slices, strings, sync, time, quorate/internal/policy]
        the-rules-are-pure-and-know-no-wire-type:
          files: ["**/internal/task/**", "!$test"]
          list-mode: strict
          allow:
            [cmp, encoding/binary, fmt, hash, iter, maps, math$, path$, reflect, regexp, slices, strconv, strings, time, unicode, golang.org/x/text,
             quorate/internal/base/limits, quorate/internal/base/refusal, quorate/internal/policy, quorate/internal/workflow$]
        the-core-knows-no-transport-or-adapter:
          files:
            ["**/internal/api/**", "**/internal/audit/**", "**/internal/engine/**", "**/internal/followup/**", "**/internal/forge/**",
             "**/internal/identity/**", "**/internal/settings/*.go", "**/internal/waiting/**", "**/internal/workflow/**", "!$test"]
          list-mode: lax
          allow: [quorate/internal/storage/table, quorate/internal/storage/retry]
          deny:
            - { pkg: github.com/aws, desc: AWS belongs in an adapter }
            - { pkg: net/http, desc: HTTP belongs in a transport or in connect }
            - { pkg: github.com/danielgtaylor/huma, desc: HTTP belongs in a transport }
            - { pkg: github.com/modelcontextprotocol, desc: MCP belongs in a transport }
            - { pkg: database/sql, desc: SQL belongs in an adapter }
            - { pkg: modernc.org/sqlite, desc: SQL belongs in an adapter }
            - { pkg: quorate/internal/storage, desc: the core declares the store that it needs }
            - { pkg: quorate/internal/transport, desc: imports point inward }
            - { pkg: quorate/internal/connect, desc: imports point inward }
            - { pkg: quorate/internal/cli, desc: imports point inward }
            - { pkg: quorate/internal/assembly, desc: imports point inward }
        the-engine-does-not-know-what-follows-a-commit:
          files: ["**/internal/engine/**", "**/internal/identity/**", "**/internal/api/**", "**/internal/audit/**", "**/internal/waiting/**", "!$test"]
          deny:
            - { pkg: quorate/internal/followup, desc: followup calls the engine and not the other way round }
        what-the-engine-calls-does-not-call-it:
          files: ["**/internal/identity/**", "**/internal/api/**", "**/internal/audit/**", "**/internal/waiting/**", "!$test"]
          deny:
            - { pkg: quorate/internal/engine, desc: the engine calls them }
        the-forge-port-knows-nothing-of-tasks:
          files: ["**/internal/forge/**", "!$test"]
          list-mode: lax
          allow: [quorate/internal/forge]
          deny:
            - { pkg: quorate/, desc: what a forge says is turned into commands in followup/pullrequest }
        connectors-only-translate:
          files: ["**/internal/connect/**", "!$test"]
          deny:
            - { pkg: quorate/internal/task, desc: a connector holds no rule }
            - { pkg: quorate/internal/engine, desc: a connector gives no command }
            - { pkg: quorate/internal/storage, desc: a connector stores nothing }
            - { pkg: quorate/internal/transport, desc: imports point inward }
            - { pkg: quorate/internal/cli, desc: imports point inward }
            - { pkg: quorate/internal/assembly, desc: imports point inward }
        only-wiring-and-connectors-read-the-settings:
          files:
            ["**/internal/api/**", "**/internal/audit/**", "**/internal/engine/**", "**/internal/followup/**", "**/internal/identity/**",
             "**/internal/storage/**", "**/internal/waiting/**", "**/internal/workflow/**", "!$test"]
          deny:
            - { pkg: quorate/internal/settings, desc: assembly passes in what the settings say }
        handlers-do-not-reach-the-store:
          files: ["**/internal/transport/rest/**", "**/internal/transport/mcpserver/**", "**/internal/transport/web/**", "!$test"]
          deny:
            - { pkg: quorate/internal/storage, desc: a handler calls the engine or the directory }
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
