"""`rmi`: as `pmi`, but an ambiguous adjective is judged with its noun."""

from dataclasses import replace

from sentidb.models.methods import pmi

METHOD = replace(pmi.METHOD, name="rmi")
