"""The routes that classify texts."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from sentidb.api.models import WITHOUT_A_MODEL
from sentidb.web.tables import Store, json_response

MAX_TEXTS = 1000

router = APIRouter(prefix="/{corpus:path}", tags=["classification"])


class Texts(BaseModel, extra="forbid"):
    texts: Annotated[list[str], Field(min_length=1, max_length=MAX_TEXTS)]
    language: str | None = None
    method: str | None = None
    task: str | None = None
    opinions: bool = True


@router.post("/classify")
def classify(store: Store, corpus: str, body: Texts) -> Response:
    """For each text its label, score, evidence and opinions, under the model trained last. Nothing is stored."""
    return json_response(store.classify(corpus, **body.model_dump()))


@router.get("/models")
def models(store: Store, corpus: str) -> Response:
    """The models that can classify: the current ones, newest first, and then the method that needs no training."""
    rows = store.models(corpus)
    untrained = {"corpus": corpus, "model": WITHOUT_A_MODEL, "method": WITHOUT_A_MODEL, "task": "binary"}
    return json_response([*(row for row in rows if row["current"]), dict.fromkeys(rows.columns) | untrained])
