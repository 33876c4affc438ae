"""The folder that holds the club, which only its owner may read."""

import errno
import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp

DATABASE = "club.sqlite3"
OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.stat().st_mode & OTHERS:
        if _is_shared(folder):
            raise OSError(errno.EPERM, "other users keep files there, so name a folder inside it")
        folder.chmod(0o700)
    if not os.access(folder, os.W_OK):
        raise OSError(errno.EACCES, "this user may not write there")
    for file in (folder / "secret", *folder.glob(f"{DATABASE}*")):
        with suppress(FileNotFoundError):
            if file.stat().st_mode & OTHERS:
                file.chmod(0o600)


def _is_shared(folder: Path) -> bool:
    """Closing a folder such as /tmp or /var/lib would break the machine."""
    own = folder.stat()
    return bool(own.st_mode & stat.S_ISVTX) or any(
        each.lstat().st_uid != own.st_uid and each.name != "lost+found" for each in folder.iterdir()
    )


def secret(folder: Path) -> str:
    file = folder / "secret"
    if not file.exists():
        handle, draft = mkstemp(prefix=".secret", dir=folder)
        try:
            with os.fdopen(handle, "w") as written:
                written.write(secrets.token_urlsafe(50))
                written.flush()
                os.fsync(handle)
            # A link appears whole and replaces nothing, so of two first starts one wins.
            with suppress(FileExistsError):
                file.hardlink_to(draft)
        finally:
            Path(draft).unlink()
    return file.read_text(errors="ignore").strip()
