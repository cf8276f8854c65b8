# A short front for CMake. docs/contributing.md describes each goal.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ_SECONDS ?= 600
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

# $(call build,DIRECTORY,CMAKE_OPTIONS,TARGET)
build = cmake -S . -B $(1) --log-level=WARNING $(CMAKE_FLAGS) $(2) && \
	cmake --build $(1) -j $(JOBS) $(3:%=--target %)
run_tests = ctest --test-dir $(1) -j $(JOBS) --output-on-failure --no-tests=error $(2)
STRICT = -DOMINO_BUILD_TESTS=ON -DOMINO_WERROR=ON
ASAN = $(STRICT) -DCMAKE_C_COMPILER=clang -DOMINO_SANITIZE=address,undefined -DOMINO_FUZZ=ON
TSAN = $(STRICT) -DOMINO_SANITIZE=thread

.PHONY: all demo install uninstall package python web test test-python test-web test-install \
	test-training lint format sanitized test-asan test-tsan test-bare fuzz bench clean

all:
	@$(call build,build)

demo:
	@scripts/install-packages build
	@echo "Building omino, which takes up to a minute the first time"
	@($(call build,build,,omino)) >/dev/null
	@scripts/demo build/omino build/demo

install: all
	@cmake --install build --prefix "$(PREFIX)"
	@mv build/install_manifest.txt build/installed.txt
	@if [ -z "$(DESTDIR)" ] && [ "$$(id -u)" = 0 ] && command -v ldconfig >/dev/null; then ldconfig; fi

# The list has its own name because packaging overwrites CMake's.
uninstall:
	@while read -r file || [ -n "$$file" ]; do rm -fv "$(DESTDIR)$$file"; done < build/installed.txt

package:
	@scripts/install-packages build package
	@$(call build,build)
	@cd build && cpack

test:
	@scripts/install-packages build test
	@$(call build,build,-DOMINO_BUILD_TESTS=ON)
	@$(call run_tests,build)
	@$(MAKE) test-python
	@$(MAKE) test-web PLAYWRIGHT="--grep-invert @slow"

test-python: python
	@PYTHONPATH=build/python/site OMINO="$(CURDIR)/build/omino" build/venv/bin/python -B -m pytest -q

# The package as pip would lay it out, but from the objects that are already built.
python:
	@scripts/install-packages build test
	@scripts/python-tools
	@$(call build,build,-DOMINO_BUILD_TESTS=ON,omino omino_python)
	@rm -rf build/python/site
	@cmake --install build --component python --prefix build/python/site >/dev/null

web:
	@scripts/install-packages web
	@scripts/web-packages
	@scripts/build-web

test-web: all web
	@scripts/install-packages browser
	@cd web && npx prettier --check --log-level warn . && npx tsc && npx eslint .
	@cd web && npx playwright test $(PLAYWRIGHT)

test-install: package
	@scripts/install-packages install
	@scripts/python-tools
	@scripts/test-install build

# PyTorch is large, so it has a virtual environment of its own.
test-training: python
	@scripts/test-training build

lint:
	@scripts/install-packages build test lint
	@$(call build,build,$(STRICT))
	@scripts/lint build

format:
	@scripts/lint --fix
	@scripts/web-packages
	@cd web && npx prettier --write --log-level warn .

sanitized:
	@scripts/install-packages build test lint
	@$(call build,build/asan,$(ASAN))
	@$(call build,build/tsan,$(TSAN),threaded_tests)

test-asan:
	@scripts/install-packages build test lint
	@$(call build,build/asan,$(ASAN))
	@$(call run_tests,build/asan,$(CTEST))

fuzz:
	@scripts/install-packages build test lint
	@$(call build,build/asan,$(ASAN),fuzzers)
	@scripts/fuzz build/asan $(FUZZ_SECONDS) $(FUZZ)

test-tsan:
	@scripts/install-packages build test
	@$(call build,build/tsan,$(TSAN),threaded_tests)
	@$(call run_tests,build/tsan,-R threads)

test-bare:
	@$(call build,build/bare,-DOMINO_WERROR=ON -DCMAKE_BUILD_TYPE=Debug \
		$(foreach name,JANSSON PNG JPEG GMP NCURSES MPI,-DOMINO_WITH_$(name)=OFF),omino)
	@build/bare/omino tile 8x8

bench: python web
	@scripts/install-packages browser
	@$(call build,build,-DOMINO_BUILD_TESTS=ON)
	@python3 -B -m bench --build build $(BENCH)

clean:
	rm -rf build
