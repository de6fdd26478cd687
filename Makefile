# A thin front for CMake. Each target first installs the Debian packages that it lacks.
BUILD ?= build
PREFIX ?= /usr/local
GAME ?= menu
PORT ?= 8000
BROKER_PORTS ?= 1883 9001
FUZZ_SECONDS ?= 120

# $(call build,OPTIONS,TARGETS) configures $(BUILD) and builds in it.
build = scripts/build '$(BUILD)' $(1) $(CMAKE_FLAGS) -- $(2)

# The menu stands for all games.
released = $(if $(filter menu all,$(GAME)),$(shell scripts/list-games),$(GAME))

.PHONY: all play test quick bench web serve release cross-check images gallery install package fuzz lint format clean help
.NOTPARALLEL:

all: ## build the libraries, the vernier command and the games into build/bin
	@scripts/need build
	@$(call build,-DVERNIER_TESTS=OFF,all)

play: all ## open the menu of games, or one game: make play GAME=asteroids
	@scripts/play '$(BUILD)/bin' '$(GAME)' $(ARGS)

test: ## build and run the tests; make test ARGS='-R scene' picks some
	@scripts/need build test online
	@$(call build,-DVERNIER_TESTS=ON,all)
	@ctest --test-dir '$(BUILD)' --output-on-failure --no-tests=error -j "$$(getconf _NPROCESSORS_ONLN)" $(ARGS)

quick: override ARGS += -L quick
quick: test ## the same, for the tests that take seconds in all

bench: ## time the engine beside its peers; make bench ARGS=--help lists the options
	@scripts/need build bench
	@scripts/bench '$(BUILD)' $(ARGS)

web: ## write each game as a static site into build/web/GAME
	@scripts/need build web
	@$(call build,-DVERNIER_TESTS=OFF,web)

serve: web ## serve those sites on 127.0.0.1, with a broker for online play
	@scripts/need serve
	@scripts/serve '$(BUILD)/web' $(PORT) $(BROKER_PORTS)

release: ## write archives for Linux, Windows and the web into build/release; GAME and SYSTEMS pick some
	@scripts/need build
	@export VERNIER_INSTALL_MISSING=1 VERNIER_SYSTEMS='$(SYSTEMS)' && $(call build,-DVERNIER_TESTS=OFF,$(released:=-release))

cross-check: all ## play the same replays on other compilers, processors and systems
	@scripts/need cross web
	@BUILD='$(BUILD)' scripts/cross-check $(ARGS)

images: all ## make the README's pictures again, in docs/images
	@scripts/need images
	@scripts/images '$(BUILD)/bin'

gallery: all ## make the pictures of docs/patterns.md again
	@scripts/need images
	@scripts/gallery '$(BUILD)/bin'

# The shell leaves the ~ of PREFIX=~/x as it is.
install: all ## install into PREFIX (/usr/local)
	@cmake --install '$(BUILD)' --prefix "$(subst |,,$(subst |~/,$(HOME)/,|$(PREFIX)))"

package: all ## make a .deb in build/
	@scripts/need package
	@cd '$(BUILD)' && cpack -G DEB

fuzz: ## run each fuzzer, or those in ARGS, for FUZZ_SECONDS
	@scripts/need build clang
	@scripts/fuzz '$(BUILD)/fuzz' $(FUZZ_SECONDS) $(ARGS)

lint: ## check format, folder dependencies, shell scripts and clang-tidy; ARGS=src/sim picks files
	@scripts/need build test bench web lint
	@scripts/lint '$(BUILD)/lint' '$(ARGS)'

format: ## rewrite the sources in the project's format
	@scripts/need lint
	@scripts/sources | xargs clang-format -i

clean: ## remove build/
	rm -rf '$(BUILD)'

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1	/p' Makefile | expand -t 14
