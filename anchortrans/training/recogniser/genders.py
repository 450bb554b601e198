"""Fitting the model of a given name's gender to the lists of the package `faker` (MIT)."""

from importlib import import_module

import numpy as np
from sklearn.linear_model import LogisticRegression

from anchortrans.documents.affixes import word_key
from anchortrans.documents.recognition import given_names, spelling
from anchortrans.training.recogniser.spelling import matrix, packed

_LOCALES = "en en_US en_GB en_IE en_NZ de_DE fr_FR es_ES pt_BR it_IT ru_RU"


def write_model() -> None:
    providers = [import_module(f"faker.providers.person.{locale}").Provider for locale in _LOCALES.split()]
    listed = [
        (word_key(name), is_female)
        for provider in providers
        for is_female, names in enumerate((provider.first_names_male, provider.first_names_female))
        for name in names
        if name.isalpha()
    ]
    rows = matrix((spelling.word_features(name, "") for name, _ in listed), spelling.WORD_BUCKETS)
    model = LogisticRegression(fit_intercept=False, max_iter=300).fit(rows, [is_female for _, is_female in listed])
    np.savez_compressed(given_names.GENDERS, allow_pickle=False, format=spelling.FORMAT, words=packed(model.coef_[0]))
