.DEFAULT_GOAL := help
# With the default shell, macOS's make looks commands up in the PATH that it started with, which lacks the tools.
SHELL := /usr/bin/env bash

include tools/tools.mk

BOARD_MODULES  := board/node_modules/.package-lock.json
CLIENT_MODULES := test/clients/node_modules/.package-lock.json

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --ignore-scripts --no-audit --no-fund

.PHONY: help
help:
	@awk -F ':.*## ' '/^##@/ { print "\n" substr($$0, 5) } /^[a-z0-9-]+:.*## / { printf "  %-15s %s\n", $$1, $$2 }' Makefile

##@ Run
.PHONY: run demo

run: ## Start Quorate on this machine (needs only Go)
	go run ./cmd/quorate serve

demo: ## Watch scripted agents take tasks through a throwaway server (needs only Go)
	go run ./cmd/quorate demo

##@ Test
.PHONY: test tools lint check-template check-board test-go test-lambda test-board clients chromium

test: lint check-template check-board test-go test-lambda test-board ## Install missing tools, lint, and run every suite

tools: $(GOLANGCI_LINT) $(CHECKOV) $(TEST_TOOLS) ## Install the pinned tools into .tools, or into $TOOLS

lint: $(GOLANGCI_LINT) ## Run go vet and golangci-lint on all Go code
	go vet -tags integration ./...
	golangci-lint run ./...

check-template: $(CFN_LINT) $(CHECKOV) ## Check the CloudFormation templates with cfn-lint and checkov
	cfn-lint template.yaml infra/gateway-logging.yaml
	checkov --config-file infra/checkov.yaml

check-board: $(BOARD_MODULES) ## Type-check and lint the board, and check its generated files
	cd board && npm run --silent generate -- --check && npm run --silent lint

# lint has run go vet. The simulator lets one process run at a time, so the race detector would only slow it down.
test-go: $(TEST_TOOLS) clients ## Run the Go tests, integration tests too, and all but the simulator under the race detector
	go test -vet=off -race -tags integration $$(go list -tags integration ./... | grep -v /test/sim)
	go test -vet=off -tags integration ./test/sim/...

test-lambda: $(MOTO) $(EMULATOR) ## Tell the API stories to the built functions, routed and permitted by template.yaml
	QUORATE_TEST_DEPLOYMENT=lambda go test -vet=off -race -tags integration ./test/stories

test-board: $(BOARD_MODULES) $(GITEA) chromium ## Drive the board in Chromium, against a real server
	cd board && npm test --silent

clients: $(CLIENT_MODULES)
	cd test/clients && npm run --silent lint

chromium:
	board/scripts/find-chromium --install

##@ Test for longer
.PHONY: soak soak-sim soak-crash fuzz

SEEDS    ?= 2000
KILLS    ?= 100
FUZZTIME ?= 30s
# By default Go spends up to a minute shrinking each new input, and fuzzes nothing meanwhile.
FUZZ      = -run '^$$' -fuzztime $(FUZZTIME) -fuzzminimizetime 20x

soak: soak-sim soak-crash ## Run both soaks

soak-sim: ## Simulate a million operations under faults, 500 to a seed: make soak-sim [SEED=first] [SEEDS=2000]
	go test ./test/sim -count=1 -timeout=0 -v -run NoSeed -seed=$(or $(SEED),$$$$) -seeds=$(SEEDS)

soak-crash: ## Kill a loaded server a hundred times, and audit it after each: make soak-crash [KILLS=100]
	go test ./test/faults -count=1 -timeout=0 -v -run TestAKillUnderLoad -kills=$(KILLS) -seed=$(or $(SEED),$$$$)

fuzz: ## Fuzz workflow files, tokens and cursors: make fuzz [FUZZTIME=30s]
	go test ./internal/workflow/file $(FUZZ) -fuzz FuzzParse
	go test ./internal/identity $(FUZZ) -fuzz FuzzVerify
	go test ./internal/api/paging $(FUZZ) -fuzz FuzzCursor

##@ Measure
.PHONY: bench bench-board

bench: $(GITEA) ## Measure every interface beside a floor, in about 20 minutes: make bench [ONLY=floor] [AGAINST=another/quorate]
	CGO_ENABLED=0 go run ./bench -only '$(ONLY)' -against '$(AGAINST)'

bench-board: $(BOARD_MODULES) chromium ## Time the board with 100,000 tasks, very large tasks, and a change: make bench-board [TASKS=100000]
	cd board && npm run --silent bench

##@ Build and deploy
.PHONY: generate screenshots build deploy dist localstack

VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
STACK     ?= quorate
FUNCTIONS := $(notdir $(wildcard functions/*))
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64
RELEASE    = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X quorate/internal/base/version.release=$(VERSION)'

generate: $(BOARD_MODULES) ## Rebuild docs/openapi.json, the board's API types and its embedded bundle
	cd board && npm run --silent generate

screenshots: generate $(GITEA) chromium ## Photograph each state of the board, and refresh docs/board.png
	cd board && npm run --silent screenshots

build: ## Build each function's zip for Lambda, into build/
	GOOS=linux GOARCH=arm64 $(RELEASE) -tags lambda.norpc -o build/bin/ ./functions/...
	for name in $(FUNCTIONS); do \
		mv build/bin/$$name build/bin/bootstrap && \
		go run github.com/aws/aws-lambda-go/cmd/build-lambda-zip -o build/$$name.zip build/bin/bootstrap || exit; \
	done
	rm -r build/bin

deploy: build ## Deploy to AWS with the SAM CLI: make deploy [STACK=quorate] [SMOKE=no] [PARAMETERS=AlarmEmail=you@example.com]
	go build -o bin/ ./cmd/quorate
	PATH="$(CURDIR)/bin:$$PATH" infra/deploy $(STACK) $(PARAMETERS)

dist: ## Pack the quorate command for Linux and macOS, into dist/
	for platform in $(PLATFORMS); do \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} $(RELEASE) -o dist/$$platform/quorate ./cmd/quorate && \
		cp $(wildcard README.md LICENSE*) examples/office-default.yaml dist/$$platform && \
		tar -czf dist/quorate-$(VERSION)-$$platform.tar.gz -C dist/$$platform $$(ls dist/$$platform) && rm -r dist/$$platform || exit; \
	done

localstack: build ## Deploy to LocalStack (needs Docker and a LocalStack account; never yet run)
	docker compose --file localstack/compose.yaml up --detach --wait
	AWS_ENDPOINT_URL=http://127.0.0.1:4566 AWS_REGION=us-east-1 AWS_DEFAULT_REGION=us-east-1 \
		AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test infra/deploy $(STACK) $(PARAMETERS)
