"""The volunteer's side. Every screen saves through a service, so none gets round the ledger."""
