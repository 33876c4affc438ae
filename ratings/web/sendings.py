"""The answer to each browser's latest form, kept in the database so that every server has it.

An answer may hold a cookie or a name, so it is sealed with a key made from the form itself,
which is stored nowhere.
"""

import json
from base64 import urlsafe_b64encode
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ratings.models.sendings import Sending

MAX_AGE = timedelta(minutes=10)


def keep(browser: str, form: str, answer: Any) -> None:
    sending = Sending(
        browser=_hash("browser", browser).hex(),
        form=_hash("form", form).hex(),
        answer=_seal(form).encrypt(json.dumps(answer).encode()).decode(),
        at=timezone.now(),
    )
    Sending.objects.bulk_create(
        [sending],
        update_conflicts=True,
        unique_fields=["browser"],
        update_fields=["form", "answer", "at"],
    )


def answer_to(form: str) -> Any:
    """What `keep` was given for this form, or None."""
    same = Sending.objects.filter(form=_hash("form", form).hex()).values_list("answer", "at")
    for answer, at in same:
        if at > timezone.now() - MAX_AGE:
            return json.loads(_seal(form).decrypt(answer))
    return None


def drop_stale() -> None:
    Sending.objects.filter(at__lt=timezone.now() - MAX_AGE).delete()


def _seal(form: str) -> Fernet:
    return Fernet(urlsafe_b64encode(_hash("seal", form)))


def _hash(purpose: str, text: str) -> bytes:  # no-translate
    return salted_hmac(f"sending {purpose}", text, algorithm="sha256").digest()
