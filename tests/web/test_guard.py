import pytest

from sentidb.web.guard import MAX_BODY_BYTES

CLASSIFY = "/api/corpora/stays/classify"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:8000"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"host": "reviews.example"}, 403),
        ({"host": "localhost.example"}, 403),
        ({"host": "localhost:8000", "origin": "http://localhost:8000"}, 200),
        ({"host": "localhost:8000", "origin": "http://localhost:9000"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "same-origin"}, 200),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate"}, 403),
    ],
)
def test_only_this_site_may_ask(client, headers, status):
    assert client.get("/api/corpora", headers=headers).status_code == status


def test_a_link_from_elsewhere_opens_the_explorer(client):
    response = client.get("/", headers={"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate"})
    assert response.status_code == 200
    assert response.headers["content-security-policy"].startswith("default-src 'self';")


def test_a_token_guards_all_but_health(serve):
    with serve(token="open sesame") as client:
        assert client.get("/health").json() == {"status": "ok"}
        for path in ("/", "/openapi.json", "/api/corpora"):
            assert client.get(path).status_code == 401
        for wrong in ("Bearer open", "Bearer", "Basic ???", "open sesame"):
            assert client.get("/api/corpora", headers={"authorization": wrong}).status_code == 401
        assert client.get("/api/corpora", auth=("anyone", "open sesame")).status_code == 200
        named = {"authorization": "Bearer open sesame", "host": "reviews.example"}
        assert client.get("/api/corpora", headers=named).status_code == 200


def test_bodies_have_limits(client):
    assert client.post(CLASSIFY, json={"texts": ["a" * MAX_BODY_BYTES]}).status_code == 413
    assert client.post(CLASSIFY, content=iter([b"{}"])).status_code == 411
    assert client.post(CLASSIFY, json={"texts": ["a"] * 1001}).status_code == 422
    assert client.post(CLASSIFY, json={"texts": ["a"], "file": "reviews.csv"}).status_code == 422


def test_serve_refuses_an_open_address_without_a_token_and_a_taken_port(served, command_on, client):
    cli = command_on(served)
    cli.environment["SENTIDB_TOKEN"] = ""
    assert "SENTIDB_TOKEN" in cli.fails("serve", "--host", "0.0.0.0")
    assert "--port" in cli.fails("serve", "--port", client.base_url.port)
