export CGO_ENABLED = 0

# Go builds and caches each tool on first use.
LINT = go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0
GORELEASER = go run github.com/goreleaser/goreleaser/v2@v2.17.0
GOVULNCHECK = go run golang.org/x/vuln/cmd/govulncheck@v1.11.0

.PHONY: build test race lint difftest record docs bench cross vulncheck dist

build:
	go build -trimpath -o redlab .

test:
	go test ./...

race:
	CGO_ENABLED=1 go test -race -cpu 1,2 ./commands/server
	CGO_ENABLED=1 go test -race ./repl -run 'Serve|Pipeline|Cancelling|Replay|Data'

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "not gofmt'd: $$unformatted"; exit 1; }
	go vet -tags difftest ./...
	$(LINT) run ./...

cross:
	for os in linux darwin windows; do GOOS=$$os go build -o /dev/null . && GOOS=$$os go vet ./... || exit 1; done

vulncheck:
	$(GOVULNCHECK) ./...

# A tagged commit gives a release's archives, and any other a snapshot's.
dist:
	$(GORELEASER) release --clean $(if $(shell git tag --points-at HEAD),--skip=publish,--snapshot)

# One package at a time: the first may have to install Redis.
difftest:
	go test -p 1 -count 1 -tags difftest -run '^TestReal' ./...

# Rewrites the replies in the transcripts. ONLY=hash limits it to matching files.
record:
	go test -count 1 -tags difftest ./commands -run 'TestRecord/$(ONLY)' -record
	$(if $(ONLY),,go test -count 1 -tags difftest ./commands/manual -run RealRedis -record)

# ONLY=replay/hash limits it to matching rows.
bench: build
	go run ./scripts/bench -only '$(ONLY)' ./redlab

docs:
	go test -count 1 ./commands -run CommandsPage -update
