"""A real SMTP server on loopback, which a test can slow down, stop or make refuse."""

import asyncio
import socket
from email import message_from_bytes, policy
from threading import Event

from aiosmtpd.controller import Controller


class MailServer:
    def __init__(self):
        self.received = []
        self.refusals = {}  # the server's answer for an address
        self.is_receiving, self.may_answer = Event(), Event()
        self.may_answer.set()
        self._controller = None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self._controller.start()

    def stop(self):
        self.may_answer.set()
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.is_receiving.set()
        while not self.may_answer.is_set():
            await asyncio.sleep(0.01)
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"
