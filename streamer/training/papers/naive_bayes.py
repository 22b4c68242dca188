"""Naive Bayes in the form of a linear classifier."""

from typing import Any, Self

import numpy as np
from sklearn.naive_bayes import BernoulliNB


class NaiveBayes:
    """With binary features and two classes, the log-odds of naive Bayes are linear."""

    def fit(self, matrix: Any, truth: Any, sample_weight: Any = None) -> Self:
        model = BernoulliNB().fit(matrix, truth, sample_weight)
        absent = np.log1p(-np.exp(model.feature_log_prob_))
        self.coef_ = np.diff(model.feature_log_prob_ - absent, axis=0)
        self.intercept_ = np.diff(model.class_log_prior_ + absent.sum(axis=1))
        return self
