"""The running example: five e-mails, few enough to check every result by hand."""

from purenb.tables.making import make_dataset

INBOX = make_dataset(
    rows=[[0, "friend"], [0, "friend"], [3, "stranger"], [2, "stranger"], [8, "stranger"]],
    labels=["ham", "ham", "ham", "spam", "spam"],
    names=["links", "sender"],
)
