"""nginx on loopback, with the configuration that docs/hosting.md gives."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.needs import missing
from tests.processes import ROOT, free_port

HOST = "ladder.test"


def _configuration(folder, port, upstream):
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    for theirs, ours in {
        "/etc/letsencrypt/live/ladder.example.org": str(folder),
        "ladder.example.org": HOST,
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    return (
        "daemon off; master_process off; pid pid; error_log error.log; events {}"
        f"http {{ access_log access.log; {scratch} {site} }}"
    )


@contextmanager
def proxying(folder, port, upstream):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or missing("nginx")
    folder.mkdir()
    certify = (
        "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 1 "
        f"-subj /CN={HOST} -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(_configuration(folder, port, upstream))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while not _is_listening(port):
                assert nginx.poll() is None
                time.sleep(0.02)
            yield
        finally:
            nginx.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
