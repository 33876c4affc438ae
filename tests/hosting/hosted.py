"""A made-up club on real servers, which a test can kill and start again."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.hosting.phone import Phone
from tests.processes import Install, Server, free_port

SECRET = "shared-by-every-server-of-one-club-0123456789-abcdefghij"


def on_postgres(folder, postgres, servers):
    """An install for each server, with nothing in common but the database and the secret."""
    shared = {"DATABASE_URL": postgres.new_database(), "CLUBLADDER_SECRET": SECRET}
    return [Install(folder / f"server{n}", **shared) for n in range(servers)]


class HostedClub:
    def __init__(self, installs, shape="small", phones=16, admins=16):
        self.installs, self.shape = installs, (shape, phones, admins)
        self.servers, self.members, self.admins = [], [], []
        self._old_logs = ""

    def __enter__(self):
        made = self.inside("fill", *self.shape)
        self.players, self.today = made["players"], made["today"]
        try:
            self.servers += (Server(each, "serve", free_port()) for each in self.installs)
            ports = [server.ready().port for server in self.servers]
            # On PostgreSQL, a client's two phones are on different servers.
            for n, (member, link) in enumerate(made["members"]):
                self.members.append((member, Phone(ports[n % len(ports)]).sign_in(link)))
            for n, link in enumerate(made["admins"], 1):
                self.admins.append(Phone(ports[n % len(ports)]).sign_in(link))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for phone in [*(phone for _, phone in self.members), *self.admins]:
            phone.close()
        for server in self.servers:
            server.stop()

    def inside(self, function, *arguments):
        call = f"import json, tests.hosting.inside as i; print(json.dumps(i.{function}{arguments}))"
        return json.loads(self.installs[0].run("shell", "--no-imports", "-c", call).stdout)

    def kill_and_start(self, number):
        dead = self.servers[number]
        dead.process.kill()
        dead.process.wait()
        self._old_logs += dead.output
        self.servers[number] = Server(self.installs[number], "serve", dead.port)
        self.servers[number].ready()

    @property
    def log(self):
        return self._old_logs + "".join(server.output for server in self.servers)

    def check(self):
        assert "every stored rating equals the replay" in self.installs[0].run("verify").stdout
        assert "Traceback" not in self.log, self.log[self.log.find("Traceback") :][:5000]
        assert not re.search(r"/link/\w", self.log)


class SmallDisk:
    """A filesystem in memory, mounted where only the processes that it starts can see it."""

    def __init__(self, folder, megabytes):
        self.folder, self.megabytes = folder, megabytes

    def __enter__(self):
        if not shutil.which("unshare"):
            pytest.skip("a private filesystem needs Linux")
        self.folder.mkdir()
        hold = f'mount -t tmpfs -o size={self.megabytes}m,mode=700 tmpfs "$0" && echo made && cat'
        command = ["unshare", "--map-root-user", "--mount", "sh", "-c", hold, self.folder]
        self._holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if not self._holder.stdout.readline():
            self.__exit__()
            pytest.skip("this system lets no user mount a private filesystem")
        self._enter = ["nsenter", "-t", str(self._holder.pid), "-U", "-m", "--preserve-credentials"]
        self.install = Install(self.folder)
        self.install.program = (*self._enter, *self.install.program)
        return self

    def __exit__(self, *error):
        self._holder.communicate()

    @contextmanager
    def full(self):
        ballast = self.folder / "ballast"
        fill = ["dd", "if=/dev/zero", f"of={ballast}", "bs=1M", f"count={self.megabytes}"]
        done = subprocess.run([*self._enter, *fill], capture_output=True)
        assert done.returncode, "the disk did not fill"
        try:
            yield
        finally:
            subprocess.run([*self._enter, "rm", ballast], check=True)
