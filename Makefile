PYTHON ?= python3
CORPORA ?= ../shared/corpora
BIN := .venv/bin

.PHONY: demo test kafka chaos papers models figures transfer bench

demo: .venv/.installed
	@$(BIN)/streamer replay examples/thread.jsonl --final --pretty
	@$(BIN)/streamer replay examples/thread.jsonl --final 2>/dev/null | $(BIN)/streamer report - -o demo.html

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

kafka: .venv/.installed
	$(BIN)/python -m tools.broker

chaos: .venv/.dev
	$(BIN)/python -m tools.chaos --faults 200

papers: .venv/.papers
	$(BIN)/python -c 'import en_core_web_sm' 2>/dev/null || $(BIN)/python -m spacy download en_core_web_sm
	$(BIN)/python -c 'from nltk.corpus import wordnet; wordnet.ensure_loaded()' 2>/dev/null || $(BIN)/python -m nltk.downloader wordnet
	$(BIN)/python -m streamer.training.papers --corpora $(CORPORA)

models: .venv/.train
	$(BIN)/streamer train --corpora $(CORPORA) --encoder -o models/default
	$(BIN)/streamer train --corpora $(CORPORA) --pack papers -o models/papers

figures: .venv/.train
	$(BIN)/streamer evaluate --corpora $(CORPORA) --plot docs/reliability.png

# Some of it: make bench SECTIONS='rates delay'
transfer: .venv/.train
	$(BIN)/python -m streamer.training.transfer $(CORPORA)

bench: .venv/.installed
	$(BIN)/python -m tools.bench $(CORPORA) $(SECTIONS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "streamer needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

# One marker for each extra.
.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@ .venv/.installed
