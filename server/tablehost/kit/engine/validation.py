"""Checking data from outside against a type."""

import re
from typing import TypeVar

import msgspec

from tablehost_protocol import Message, Rejected, Words, msg
from tablehost_protocol.words import as_message

T = TypeVar("T")
# msgspec's errors have no fields, so their parts are read from the text.
_BOUND = re.compile(r"Expected `(?P<type>\w+)`(?P<sized> of length)? (?P<sign>[<>]=?) (?P<bound>\S+)")
_FIELD = re.compile(r"Object (?P<fault>missing required|contains unknown) field `(?P<name>.*)`", re.DOTALL)
_TYPE = re.compile(r"Expected `(?P<wanted>[^`]*)`, got `(?P<found>[^`]*)`")
_CHOICE = re.compile(r"Invalid (?:enum )?value (?P<found>.*)", re.DOTALL)


def parse(data: object, kind: type[T], what: Words) -> T:
    """Check data from a client against a type, with a refusal that names the wrong field."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        fault, path = located(error)
        words = out_of_bounds(fault, path) or msg(
            "Bad {what}: {cause}.", what=as_message(what), cause=misshapen(fault, path)
        )
        raise Rejected("bad_request", words, path=path) from None


def located(error: msgspec.ValidationError) -> tuple[str, str]:
    """What is wrong, and where, such as `set.levels[1]`."""
    fault, _, place = str(error).partition(" - at `")
    return fault, place.rpartition("$")[2].strip(".`")


def out_of_bounds(fault: str, path: str) -> Message | None:
    """A person can cause these by typing, so the field goes by its plain name."""
    found = _BOUND.fullmatch(fault)
    if found is None or not (names := re.findall(r"[a-z_]+", path)):
        return None
    field, number = Message(names[-1].replace("_", " ")), float(found["bound"])
    bound = int(number) if number.is_integer() else number
    match bool(found["sized"]), found["sign"]:
        case True, ">=" if bound == 1:
            return msg("“{field}” cannot be empty.", field=field)
        case True, ">=":
            return msg("“{field}” is too short: the least is {bound:,}.", field=field, bound=bound)
        case True, _:
            return msg("“{field}” is too long: the limit is {bound:,}.", field=field, bound=bound)
        case _, ">=":
            return msg("“{field}” must be at least {bound:,}.", field=field, bound=bound)
        case _, ">":
            return msg("“{field}” must be more than {bound:,}.", field=field, bound=bound)
        case _, "<=":
            return msg("“{field}” can be at most {bound:,}.", field=field, bound=bound)
    return msg("“{field}” must be less than {bound:,}.", field=field, bound=bound)


def misshapen(fault: str, path: str) -> Message:
    """Only a program or a file causes these, so the field goes by its path."""
    if found := _FIELD.fullmatch(fault):
        field = f"{path}.{found['name'][:60]}".lstrip(".")
        if found["fault"] == "missing required":
            return msg("missing required field `{field}`", field=field)
        return msg("unknown field `{field}`", field=field)
    if found := _TYPE.fullmatch(fault):
        cause = msg("expected `{wanted}`, got `{found}`", wanted=found["wanted"], found=found["found"])
    elif found := _CHOICE.fullmatch(fault):
        cause = msg("{found} is not one of the choices", found=found["found"][:60])
    else:
        cause = msg("the value does not fit ({fault})", fault=fault[:200])
    return msg("{cause} at `{field}`", cause=cause, field=path) if path else cause
