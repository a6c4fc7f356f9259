from fastapi.testclient import TestClient

from sentidb.web import remembering
from sentidb.web.app import create_app


def test_an_answer_is_given_again_until_anything_changes(warehouse, monkeypatch):
    def ask(**headers):
        before = len(asked)
        rows = client.get("/api/corpora/few/aspects", headers=headers).json()["rows"]
        return [row["aspect"] for row in rows], len(asked) > before

    warehouse.ingest([{"text": "The room was dirty."}], corpus="few", language="en", index=False)
    asked, really_ask = [], warehouse.ask
    monkeypatch.setattr(warehouse, "ask", lambda *given, **named: asked.append(1) or really_ask(*given, **named))
    with TestClient(create_app(warehouse), base_url="http://localhost") as client:
        assert ask() == (["room"], True)
        # Any other test's write, on the same server, rightly makes it ask again.
        assert any(ask() == (["room"], False) for _ in range(200))
        assert ask(**{"cache-control": "no-cache"}) == (["room"], True)

        warehouse.set_topic("few", "lodging", ["room"])
        monkeypatch.setattr(remembering, "MAX_BYTES", 10)
        assert ask() == ask() == (["lodging"], True)
        warehouse.delete("few", everything=True)
        assert client.get("/api/corpora/few/aspects").status_code == 404
