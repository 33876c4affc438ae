"""A real SMTP server on loopback, which a test can slow down, stop, secure or make refuse."""

import asyncio
import socket
import ssl
import subprocess
from email import message_from_bytes, policy
from threading import Event

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult


def certified(folder):
    """A server's TLS context, and the file of the certificate that it signed itself."""
    certify = (
        "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 1 "
        "-subj /CN=mail -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out mail.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "mail.pem", folder / "key.pem")
    return context, folder / "mail.pem"


class MailServer:
    def __init__(self):
        self.received = []
        self.logins = []  # every user and password that was tried
        self.refusals = {}  # the server's answer for an address
        self.delays = {"RCPT": 0, "DATA": 0}  # seconds before its answer
        self.hangs_up = False  # after it has delivered a message, and before it says so
        self.is_receiving, self.may_answer = Event(), Event()
        self.may_answer.set()
        self._controller = None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def start(self, password=None, **options):
        def check(server, session, envelope, mechanism, login):
            self.logins.append((login.login.decode(), login.password.decode()))
            return AuthResult(success=login.password.decode() == password, handled=False)

        if password:
            options |= {"authenticator": check, "auth_required": True}
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", **options
        )
        self._controller.start()

    def stop(self):
        self.may_answer.set()
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        await asyncio.sleep(self.delays["RCPT"])
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.is_receiving.set()
        while not self.may_answer.is_set():
            await asyncio.sleep(0.01)
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        await asyncio.sleep(self.delays["DATA"])
        if self.hangs_up:
            server.transport.abort()
        return "250 OK"
