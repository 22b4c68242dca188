"""The paper's Tables 1 to 6, with cdcp in the place of LiveJournal and cmv-modes in that of Wikipedia talk pages."""

from collections import Counter
from pathlib import Path

import msgspec
from tqdm import tqdm

from streamer.scoring.features.papers.justifications import VOCABULARY
from streamer.scoring.pack import Pack
from streamer.scoring.scorer import ABBREVIATIONS, Scorer
from streamer.training import abbreviations
from streamer.training.corpora import cdcp, cmv_modes
from streamer.training.measures import Tally
from streamer.training.papers import markdown
from streamer.training.papers.biran_rambow import mining, systems
from streamer.training.papers.biran_rambow.entries import Entry, entries
from streamer.training.papers.biran_rambow.experiments import FOLDS, TEST, Experiment, Result

_SIDES, _ORDERED = "word_pairs:sides:unordered", "word_pairs:sides:ordered"
_HYBRIDS = {
    "hybrid baseline (HB)": (),
    "HB + bag of words": ("bag_of_words",),
    "HB + indicators": ("indicators",),
    "HB + unigrams": ("word_pairs:sides:unigrams",),
    "HB + anywhere, unordered": ("word_pairs:anywhere:unordered",),
    "HB + anywhere, ordered": ("word_pairs:anywhere:ordered",),
    "HB + sides, unordered": (_SIDES,),
    "HB + sides, ordered": (_ORDERED,),
    "HB + indicators + sides, unordered": ("indicators", _SIDES),
    "HB + indicators + sides, ordered": ("indicators", _ORDERED),
    "HB + indicators + sides with no stop list, unordered": ("indicators", "word_pairs:sides-no-stoplist:unordered"),
    "HB + indicators + sides with no stop list, ordered": ("indicators", "word_pairs:sides-no-stoplist:ordered"),
    "HB + sides with no stop list, unordered": ("word_pairs:sides-no-stoplist:unordered",),
}
# The systems that the paper found best on the corpus whose place each of ours takes.
_BEST = {"cdcp": _SIDES, "cmv-modes": _ORDERED, "combined": _SIDES}
_COLUMNS = ["CV P", "CV R", "CV F", "test P", "test R", "test F"]
_LEAST_USES = 6


def table(corpora: Path, mined: mining.Mined | None = None) -> str:
    mined = mined or mining.mine(corpora)
    sets = _experiments(corpora, mined)
    tables = [*_mined(mined)]
    tables += [_ablations(number, name, sets[name]) for number, name in enumerate(tqdm(sets, "Justifications"), 2)]
    across = [
        [source, target, *_cells(sets[source].transferred(("indicators", _BEST[source]), sets[target]))]
        for source, target in (("cdcp", "cmv-modes"), ("cmv-modes", "cdcp"))
    ]
    tables.append(markdown.table("Table 5: across corpora", ["trained on", "tested on", "P", "R", "F"], across))
    single = [
        [name, system, *_cells(*experiment.single_sentences(groups))]
        for name, experiment in sets.items()
        for system, groups in (("all positive", []), (_BEST[name].partition(":")[2].replace(":", ", "), [_BEST[name]]))
    ]
    return "\n".join([*tables, markdown.table("Table 6: single sentences", ["data", "system", *_COLUMNS], single)])


def _experiments(corpora: Path, mined: mining.Mined) -> dict[str, Experiment]:
    views = cmv_modes.read(corpora)
    held_out = sorted({thread.group for thread in views})[::5]
    splits = {
        "cdcp": (cdcp.read(corpora, "train"), cdcp.read(corpora, "test")),
        "cmv-modes": ([t for t in views if t.group not in held_out], [t for t in views if t.group in held_out]),
    }
    texts = (event.text for training, _ in splits.values() for thread in training for event in thread.events)
    pack = Pack("biran-rambow", "", resources=mined.resources())
    pack.resources[ABBREVIATIONS] = msgspec.json.encode(abbreviations.learn(texts))
    data: dict[str, list[tuple[Entry, int]]] = {}
    for name, (training, test) in splits.items():
        folds = {group: at % FOLDS for at, group in enumerate(sorted({thread.group for thread in training}))}
        data[name] = [(entry, folds.get(entry.group, TEST)) for entry in entries(training + test, Scorer(pack))]
    data["combined"] = data["cdcp"] + data["cmv-modes"]
    trained = (entry.passage for entry, fold in data["combined"] if fold != TEST)
    uses = Counter(word for passage in trained for words in passage.words for word in words)
    pack.resources[VOCABULARY] = msgspec.json.encode(sorted(word for word in uses if uses[word] >= _LEAST_USES))
    return {name: Experiment(pack, *zip(*listed, strict=True)) for name, listed in data.items()}


def _mined(mined: mining.Mined) -> list[str]:
    found = [[relation, str(len(each)), ", ".join(each[:5])] for relation, each in mined.indicators.items()]
    lists = [[name, f"{each.mined:,}", str(each.cut_off), f"{each.kept:,}"] for name, each in mined.lists.items()]
    return [
        markdown.table("Table 1: indicators", ["relation", "indicators", "the first five"], found),
        markdown.table("Word pairs", ["list", "mined", "cut-off", "kept"], lists),
    ]


def _ablations(number: int, name: str, experiment: Experiment) -> str:
    reach, per_claim = experiment.limits
    results: dict[str, Result] = {
        "next sentence": experiment.rule(systems.next_sentence),
        "nearest given claim before": experiment.rule(lambda entry: systems.nearest_claim(entry, entry.claims)),
        "nearest labelled claim before": experiment.rule(lambda entry: systems.nearest_claim(entry, entry.marked)),
        "heuristic": experiment.rule(lambda entry: systems.heuristic(entry, reach)),
    }
    results |= {system: experiment.hybrid(groups) for system, groups in _HYBRIDS.items()}
    caption = f"Table {number}: {name} (reach {reach}, at most {per_claim} a claim)"
    return markdown.table(
        caption, ["system", *_COLUMNS], [[system, *_cells(*each)] for system, each in results.items()]
    )


def _cells(*tallies: Tally) -> list[str]:
    return [f"{100 * share:.1f}" for tally in tallies for share in (tally.precision, tally.recall, tally.f1)]
