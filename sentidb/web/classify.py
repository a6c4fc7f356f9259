"""The route that classifies texts."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from sentidb.web.tables import Language, Store, json_response

MAX_TEXTS = 1000

router = APIRouter(prefix="/{corpus:path}", tags=["classification"])


class Texts(BaseModel, extra="forbid"):
    texts: Annotated[list[str], Field(min_length=1, max_length=MAX_TEXTS)]
    language: Language = None
    method: str | None = None
    task: str | None = None


@router.post("/classify")
def classify(store: Store, corpus: str, body: Texts) -> Response:
    """For each text its label, score and evidence, under the model trained last. Nothing is stored."""
    return json_response(store.classify(corpus, body.texts, language=body.language, method=body.method, task=body.task))
