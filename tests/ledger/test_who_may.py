"""Every service that writes, called by everyone who is no admin. It finds them in the source."""

import ast
import inspect
import pkgutil
import re
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import get_origin, get_type_hints

import pytest
from django.db import transaction

from ratings.errors import NotAllowed
from ratings.ledger import writing
from ratings.ledger.actors import HOST, SCREEN
from ratings.members.services import members
from ratings.models import Ladder, Member

SERVICES = re.compile(
    r"ratings\.(\w+\.services|files\.imports|competitions\.trf\.(importing|known)|demo"
    r"|merging\.merged_ratings|notifications\.(sending|emails|reminders)|web\.(throttle|sendings)"
    r"|ledger\.(actors|writing|bulk|outbox|day_order))\b"
)
PLAYERS = {"member", "confirmer"}

# Every other service is for admins alone, or for a member acting on their own account.
OPEN_TO = [
    ({"confirmer"}, "matches.confirm matches.reject"),
    ({"screen"}, "taps.tap taps.undo"),
    (PLAYERS | {"screen"}, "reports.submit board_reports.report"),
    (PLAYERS, "arranging.agree_time"),
    (PLAYERS, """
        reports.edit reports.withdraw reports.agree reports.dispute
        challenges.make challenges.accept challenges.decline challenges.withdraw
    """),
]  # fmt: skip

WITHOUT_AN_ACTOR = {
    "holding a link is the right": """
        accounts.set_up accounts.spend accounts.ask_to_join accounts.take_over
    """,
    "anyone may try": "notifications.ask_for_links throttle.attempt throttle.forgive",
    "it follows from a change that a service has allowed": """
        knockouts.follow_results
        events.follow_membership positions.follow_membership
    """,
    "the server does it by itself": """
        demo.create accounts.set_up_link sending.send_due uploads.drop_stale
    """,
    "it follows a change that was allowed": "following.changed",
    "it changes nothing of the club": """
        uploads.keep uploads.drop ledger.rerate ledger.verify
        uploads.change_subject sendings.keep sendings.drop_stale
    """,
}
# What services are built from, which a restore uses too.
PLUMBING = ("writing.", "bulk.")
ORM_WRITES = {"save", "delete", "create", "bulk_create", "get_or_create", "update_or_create"}


@cache
def modules():
    packages = map(import_module, ("ratings", "clubladder"))
    found = (pkgutil.walk_packages(each.__path__, f"{each.__name__}.") for each in packages)
    names = [each.name for many in found for each in many]
    return [import_module(name) for name in names if not name.endswith(("settings", "wsgi"))]


def services_named_in(source, module):
    def meaning(node):
        if isinstance(node, ast.Attribute):
            owner = meaning(node.value)
            return getattr(owner, node.attr, None) if inspect.ismodule(owner) else None
        return vars(module).get(node.id) if isinstance(node, ast.Name) else None

    meant = map(meaning, ast.walk(source))
    functions = {inspect.unwrap(each) for each in meant if type(each).__name__ == "function"}
    return {each for each in functions if SERVICES.match(each.__module__)}


@cache
def body(function):
    return ast.parse(inspect.getsource(function))


@cache
def calls(function):
    return services_named_in(body(function), inspect.getmodule(function))


def writes(function, seen=()):
    attributes = {getattr(node, "attr", None) for node in ast.walk(body(function))}
    return (
        function is inspect.unwrap(writing.lock)
        or bool(attributes & ORM_WRITES)
        or any(writes(each, {function, *seen}) for each in calls(function) if each not in seen)
    )


def short_name(module):
    return module.removesuffix(".services").rpartition(".")[2]


@cache
def services():
    """By name. A step that only other services take, after their own check, is left out."""
    defined, used_inside, used_outside = set(), set(), set()
    for module in modules():
        is_service = SERVICES.match(module.__name__)
        source = Path(module.__file__).read_text(encoding="utf-8")
        named = services_named_in(ast.parse(source), module)
        (used_inside if is_service else used_outside).update(named)
        if is_service:
            own = [each for each in vars(module).values() if type(each).__name__ == "function"]
            defined |= {inspect.unwrap(each) for each in own if each.__module__ == module.__name__}
    found = {}
    for function in defined:
        name = f"{short_name(function.__module__)}.{function.__name__}"
        checks = any(each.__name__.startswith("require_") for each in calls(function))
        is_step = function in used_inside and function not in used_outside and not checks
        is_public = not (function.__name__.startswith("_") or name.startswith(PLUMBING))
        if is_public and not is_step and writes(function):
            found[name] = function
    return dict(sorted(found.items()))


def carries_actor(name, kind):
    return name == "by" or (is_dataclass(kind) and "by" in {each.name for each in fields(kind)})


def takes_actor(function):
    return any(carries_actor(*each) for each in get_type_hints(function).items())


def made_up_arguments(function, cast, by):
    """Whatever is about a member is about Bo, who is none of the callers."""
    hints, plain = (
        get_type_hints(function),
        {Member: cast.bo, Ladder: cast.ladder, int: 1, str: "x"},
    )
    arguments = {}
    for name, parameter in inspect.signature(function).parameters.items():
        kind = hints.get(name)
        if name == "by":
            arguments[name] = by
        elif carries_actor(name, kind):
            arguments[name] = kind(**made_up_arguments(kind, cast, by))
        elif parameter.default is parameter.empty and parameter.kind != parameter.VAR_KEYWORD:
            arguments[name] = {} if get_origin(kind) else plain.get(kind)
    return arguments


def is_refused(function, cast, by):
    arguments = made_up_arguments(function, cast, by)
    try:
        with transaction.atomic():
            function(**arguments)
            transaction.set_rollback(True)
    except Exception as error:  # Past the check, made-up arguments fail in any number of ways.
        return isinstance(error, NotAllowed)
    return False


@pytest.fixture
def callers(cast):
    gone = members.add("Gus Gone", HOST, role=Member.Role.ADMIN, left_on=cast.today)
    confirmer = members.add("Connie Firmer", HOST, role=Member.Role.CONFIRMER)
    return {"member": cast.ann, "confirmer": confirmer, "screen": SCREEN, "left": gone}


def test_each_service_that_writes_takes_an_actor_or_is_listed():
    without = {name for name, function in services().items() if not takes_actor(function)}
    assert without == set(" ".join(WITHOUT_AN_ACTOR.values()).split())


def test_each_service_refuses_those_to_whom_it_is_not_open(cast, callers):
    open_to = {name: who for who, many in OPEN_TO for name in many.split()}
    assert {*open_to, "matches.void", "members.update", "imports.run_import"} <= services().keys()
    wrong = []
    for name, function in services().items():
        if takes_actor(function):
            for who in callers.keys() - open_to.get(name, set()):
                if not is_refused(function, cast, callers[who]):
                    wrong.append(f"{name} lets in: {who}")
            if name not in open_to and is_refused(function, cast, cast.admin):
                wrong.append(f"{name} refuses an admin")
    assert wrong == []


@pytest.mark.parametrize(
    "change", [{"role": "admin"}, {"name": "Ann Other"}, {"groups": []}, {"left_on": None}]
)
def test_a_member_changes_only_the_settings_of_their_own_account(cast, change):
    assert members.update(cast.ann, cast.ann, is_private=True).is_private
    with pytest.raises(NotAllowed):
        members.update(cast.ann, cast.ann, **change)
