"""Downloads, from a channel that the test serves."""

import hashlib
import http.server
import io
import json
import ssl
import subprocess
import tarfile
import threading
from contextlib import contextmanager

import pytest

from sentidb import SentidbError, downloads

MODEL = "xx_test"
FETCHES = {
    f"spacy-model-{MODEL}": (downloads.MODEL_VERSION, lambda: downloads.spacy_model("xx", MODEL)),
    "postgresql": (f"{downloads.POSTGRES_MAJOR}.1", downloads.postgres_programs),
}
FILES = ["bin/it", f"site-packages/{MODEL}/{MODEL}-{downloads.MODEL_VERSION}/it"]


def package(index, content):
    paths = [{"_path": path, "path_type": "hardlink"} for path in FILES]
    members = {
        "info/index.json": json.dumps(index),
        "info/paths.json": json.dumps({"paths_version": 1, "paths": paths}),
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        for name, text in (members | dict.fromkeys(FILES, content)).items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


@pytest.fixture(params=FETCHES)
def channel(request, tmp_path, monkeypatch):
    """`with channel(...) as fetch`: it lists a package that holds "genuine", and serves one that holds `content`."""
    version, fetch = FETCHES[request.param]
    index = {"name": request.param, "version": version, "build": "0", "build_number": 0, "subdir": "noarch"}
    file = f"{request.param}-{version}-0.tar.bz2"
    listed = {file: index | {"depends": [], "sha256": hashlib.sha256(package(index, "genuine")).hexdigest()}}
    monkeypatch.setenv("SENTIDB_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("SENTIDB_POSTGRES_BIN", raising=False)

    @contextmanager
    def serve(content="genuine", busy=False, tls=None):
        pages = {
            "/noarch/repodata.json": json.dumps({"packages": listed}).encode(),
            f"/noarch/{file}": package(index, content),
        }
        refuse_once = set(pages) if busy else set()

        class Channel(http.server.BaseHTTPRequestHandler):
            def do_HEAD(self):
                self.send_response(200 if self.path in pages else 404)
                self.send_header("Content-Length", len(pages.get(self.path, b"")))
                self.end_headers()

            def do_GET(self):
                if self.path in refuse_once:
                    refuse_once.remove(self.path)
                    self.send_error(503)
                else:
                    self.do_HEAD()
                    self.wfile.write(pages.get(self.path, b""))

        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
            if tls:
                server.socket = tls.wrap_socket(server.socket, server_side=True)
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            monkeypatch.setenv("SENTIDB_CONDA_CHANNEL", f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}")
            yield fetch
            server.shutdown()

    return serve


def test_a_busy_server_is_asked_again(channel):
    with channel(busy=True) as fetch:
        assert (fetch() / "it").read_text() == "genuine"


def test_a_package_with_another_checksum_is_not_kept(channel):
    with channel("altered") as fetch, pytest.raises(SentidbError, match=r"checksum|hash"):
        fetch()
    with channel() as fetch:
        assert (fetch() / "it").read_text() == "genuine"


def test_an_unknown_certificate_is_named_as_the_cause(channel, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "RETRIES", 0)
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout key -out cert"
    make += " -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with channel(tls=tls) as fetch:
        with pytest.raises(SentidbError, match=r"invalid peer certificate.*SSL_CERT_FILE"):
            fetch()
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
        assert (fetch() / "it").read_text() == "genuine"
