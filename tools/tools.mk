# Outside tools, at pinned versions. Each is installed on first use into a folder
# of its own under $(TOOLS), and puts its commands in $(TOOLS)/bin.
#
# To add one: name its folder, write its rule, and add it to TEST_TOOLS if Go tests run it.

TOOLS ?= .tools
override TOOLS := $(abspath $(TOOLS))
export TOOLS
export PATH := $(TOOLS)/bin:$(PATH)

GOLANGCI_LINT := $(TOOLS)/golangci-lint-2.16.0/installed
MOTO          := $(TOOLS)/moto-5.1.22/installed
CFN_LINT      := $(TOOLS)/cfn-lint-1.47.1/installed
CHECKOV       := $(TOOLS)/checkov-3.2.489/installed
EMULATOR      := $(TOOLS)/aws-lambda-rie-0.0.0-20261030222936-bef5c4ba774d/installed
CONFORMANCE   := $(TOOLS)/mcp-conformance-0.1.16/installed
GITEA         := $(TOOLS)/gitea-1.25.5/installed
MAILPIT       := $(TOOLS)/mailpit-1.30.1/installed

TEST_TOOLS += $(MAILPIT) $(MOTO) $(CFN_LINT) $(EMULATOR) $(CONFORMANCE) $(GITEA)

$(GOLANGCI_LINT):
	tools/install $(@D) go github.com/golangci/golangci-lint/v2/cmd/golangci-lint

$(MOTO): tools/quick_moto.py
	tools/install $(@D) python moto moto_server quick_moto
	cp $< $(@D)/lib/python3.12/site-packages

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

$(CONFORMANCE):
	mkdir -p $(@D) $(TOOLS)/bin && cp tools/conformance/package*.json $(@D)
	npm ci --prefix $(@D) --ignore-scripts --no-audit --no-fund
	ln -sf $(@D)/node_modules/.bin/conformance $(TOOLS)/bin/mcp-conformance && touch $@
