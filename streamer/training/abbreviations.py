"""Learns the sentence splitter's abbreviations (Kiss and Strunk 2006, as nltk implements it)."""

from collections import Counter
from collections.abc import Iterable

from nltk.tokenize.punkt import PunktTrainer

# Too rare in any one sample to be learned. "etc" is left to end sentences, as in forum posts it mostly does.
_SEEDS = "e.g i.e eg ie vs mr mrs ms dr prof st jr sr u.s u.k a.m p.m approx cf fig inc ltd dept gov govt sen rep"
_LEAST_USES = 5
# A longer word with no stop inside, such as "gate", has merely ended many sentences.
_MOST_LETTERS = 3


def learn(texts: Iterable[str]) -> list[str]:
    text = "\n\n".join(texts)
    trainer = PunktTrainer()
    trainer.train(text)
    uses = Counter(text.lower().split())
    learned = {word for word in trainer.get_params().abbrev_types if uses[word + "."] >= _LEAST_USES}
    learned = {word for word in learned if len(word) <= _MOST_LETTERS or "." in word}
    return sorted({word for word in learned if word.replace(".", "").isalpha()} - {"etc", "ect"} | set(_SEEDS.split()))
