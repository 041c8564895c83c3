# A thin front for CMake and the scripts. `make demo` and `make test` install what they need.

PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: all sanitized demo lint format bench install package wasm npm playground clean
.PHONY: test test-unit test-cli test-browser test-package test-npm test-clone

all: build/build.ninja node_modules
	@cmake --build build

sanitized: build/sanitized/build.ninja node_modules
	@cmake --build build/sanitized --target scrim scrim-tests

build/build.ninja:
	@scripts/setup build
	cmake -S . -B build -G Ninja -DCMAKE_INSTALL_PREFIX=$(PREFIX)

build/sanitized/build.ninja:
	cmake -S . -B build/sanitized -G Ninja -DSCRIM_SANITIZE=ON

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@

playground: wasm
	node scripts/bundle-playground.js build/wasm build/demo

demo: all playground
	@demo/make build/scrim build/demo

test:
	@scripts/setup build test
	@$(MAKE) --no-print-directory lint test-unit test-cli test-browser test-package test-npm

test-unit: all sanitized
	@cmake --build build --target scrim-tests
	ctest --test-dir build --parallel $(JOBS) --output-on-failure
	ctest --test-dir build/sanitized --parallel $(JOBS) --output-on-failure
	node --test tests/install/core.test.js

test-cli: all sanitized
	SCRIM=build/sanitized/scrim node --test --test-concurrency=$(JOBS) tests/cli/*.test.js

test-browser: all
	node --test --test-concurrency=$(JOBS) $$(find tests/browser -name '*.test.js' | sort)

test-package:
	if command -v dpkg-deb; then $(MAKE) package && node --test tests/install/package.test.js; fi

test-npm: npm
	SCRIM=build/npm/package/bin/scrim.js node --test --test-concurrency=$(JOBS) tests/cli/*.test.js
	node --test --test-concurrency=$(JOBS) tests/npm/*.test.js

test-clone:
	node --test tests/install/clone.test.js

lint: build/build.ninja node_modules
	@scripts/lint

format: node_modules
	@scripts/lint --fix

bench: all
	@scripts/setup bench
	@$(MAKE) --no-print-directory demo </dev/null
	@for bench in bench/*.bench.js; do node $$bench || exit; done

install: all
	cmake --install build --prefix $(PREFIX)
	@[ -n "$(DESTDIR)" ] || ldconfig 2>/dev/null || true

package: all
	@scripts/setup package
	cd build && cpack

wasm: node_modules
	@scripts/setup build wasm
	@scripts/wasm build/wasm

npm: all wasm
	node npm/pack.js

clean:
	rm -rf build
