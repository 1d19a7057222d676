# Outside tools, at pinned versions. Each is installed on first use into a folder
# of its own under $(TOOLS), and puts its commands in $(TOOLS)/bin.
#
# To add one: name its folder, write its rule, and add it to TEST_TOOLS if Go tests run it.

TOOLS ?= .tools
override TOOLS := $(abspath $(TOOLS))
export TOOLS
export PATH := $(TOOLS)/bin:$(PATH)

GOLANGCI_LINT := $(TOOLS)/golangci-lint-2.12.2/installed
MOTO          := $(TOOLS)/moto-5.1.22/installed
CFN_LINT      := $(TOOLS)/cfn-lint-1.47.1/installed
CHECKOV       := $(TOOLS)/checkov-3.2.489/installed
EMULATOR      := $(TOOLS)/aws-lambda-rie-0.0.0-20261030222936-bef5c4ba774d/installed
NODE_22       := $(TOOLS)/nodejs-22.22.3/installed
CONFORMANCE   := $(TOOLS)/mcp-conformance-0.1.16/installed
GITEA         := $(TOOLS)/gitea-1.25.5/installed
MAILPIT       := $(TOOLS)/mailpit-1.30.1/installed

TEST_TOOLS += $(MAILPIT) $(MOTO) $(CFN_LINT) $(EMULATOR) $(CONFORMANCE) $(GITEA)

$(GOLANGCI_LINT):
	tools/install $(@D) conda-or-go golangci-lint github.com/golangci/golangci-lint/v2/cmd/golangci-lint

$(MOTO):
	tools/install $(@D) python 'moto[server]' moto_server moto.server

$(CFN_LINT):
	tools/install $(@D) python cfn-lint cfn-lint cfnlint.runner

$(CHECKOV):
	tools/install $(@D) python checkov checkov checkov.main 'Checkov().run'

$(MAILPIT):
	tools/install $(@D) conda mailpit mailpit

$(GITEA):
	tools/install $(@D) conda gitea gitea

$(EMULATOR):
	tools/install $(@D) go github.com/aws/aws-lambda-runtime-interface-emulator/cmd/aws-lambda-rie

# The MCP conformance suite needs Node 22. Where the machine's is older, it gets one of its own.
$(NODE_22):
	if node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)'; then mkdir -p $(@D) && touch $@; \
	else tools/install $(@D) conda nodejs; fi

$(CONFORMANCE): | $(NODE_22)
	mkdir -p $(@D) $(TOOLS)/bin && cp tools/conformance/package*.json $(@D)
	PATH="$(dir $(NODE_22))bin:$$PATH" npm ci --prefix $(@D) --ignore-scripts --no-audit --no-fund
	printf '#!/bin/sh\nPATH="%s:$$PATH" exec "%s" "$$@"\n' $(dir $(NODE_22))bin $(@D)/node_modules/.bin/conformance >$(TOOLS)/bin/mcp-conformance
	chmod +x $(TOOLS)/bin/mcp-conformance && touch $@
