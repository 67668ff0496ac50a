"""Check a request against Discord's OpenAPI file, and against the limits that the file leaves out."""

import json
import os
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path

import regex
from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

MAX_EMBED_CHARACTERS = 6000
MAX_COMMAND_CHARACTERS = 8000
MAX_FILE_BYTES = 10 * 1024 * 1024
MAX_ALT_TEXT = 1024
MAX_NONCE = 25
MAX_CHOICE_VALUE = 100
SLASH_COMMAND = 1
ACTION_ROW = 1
TEXT_INPUT = 4

NAME = regex.compile(r"[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}")
PICTOGRAPH = r"[\p{Emoji}--\p{ASCII}--\p{RI}][\uFE0F\p{Emoji_Modifier}]?[\U000E0020-\U000E007F]*"
EMOJI = regex.compile(rf"(?V1)[0-9#*]\uFE0F?\u20E3|\p{{RI}}{{2}}|{PICTOGRAPH}(\u200D{PICTOGRAPH})*")


def check_request(method, path, body, files=()):
    """Raise AssertionError if Discord would refuse this. `files` holds (name, bytes) pairs."""
    breaches = list(find_limit_breaches(path, body, files))
    if has_openapi():
        breaches += find_openapi_breaches(method, path, body)
    if breaches:
        raise AssertionError(f"{method} {path}: " + "; ".join(breaches))


def has_openapi():
    return "FLOE_SHARED" in os.environ and locate_openapi().is_file()


def locate_openapi():
    return Path(os.environ["FLOE_SHARED"], "discord-openapi.json")


# The limits that the file leaves out


def find_limit_breaches(path, body, files):
    for name, content in files:
        if len(content) > MAX_FILE_BYTES:
            yield f"file {name} is over 10 MiB"
    if not body:
        return
    if path.startswith("/applications/"):
        for command in body if isinstance(body, list) else [body]:
            yield from find_command_breaches(command)
    elif isinstance(body, dict):
        message = (body.get("data") or {}) if path.endswith("/callback") else body
        yield from find_message_breaches(message)
        yield from find_component_breaches(list(walk(message, "components", "component", "options")))
        yield from find_choice_breaches(message)


def find_message_breaches(message):
    characters = sum(map(count_embed_characters, message.get("embeds") or ()))
    if characters > MAX_EMBED_CHARACTERS:
        yield f"the embeds hold {characters} characters"
    if len(str(message.get("nonce"))) > MAX_NONCE:
        yield "the nonce is over 25 characters"
    for attachment in message.get("attachments") or ():
        if len(attachment.get("description") or "") > MAX_ALT_TEXT:
            yield "alt text is over 1,024 characters"


def count_embed_characters(embed):
    parts = walk(embed, "fields", "footer", "author")
    return sum(count_characters(part, "title", "description", "name", "value", "text") for part in parts)


def find_component_breaches(parts):
    # The first part is the message or form itself, and a form may share its custom_id with an input.
    yield from find_repeats("custom_id", (part["custom_id"] for part in parts[1:] if part.get("custom_id")))
    for part in parts:
        yield from find_repeats("option value", (option.get("value") for option in part.get("options") or ()))
        if part.get("type") == ACTION_ROW and any(one["type"] == TEXT_INPUT for one in part["components"]):
            yield "a form's input in an action row is deprecated"
        emoji = part.get("emoji")
        if emoji and not emoji.get("id") and not EMOJI.fullmatch(emoji["name"]):
            yield f"{emoji['name']!r} is not one emoji"


def find_command_breaches(command):
    parts = walk(command, "options", "choices")
    characters = sum(count_characters(part, "name", "description", "value") for part in parts)
    if characters > MAX_COMMAND_CHARACTERS:
        yield f"command {command['name']} holds {characters} characters"
    if command.get("type", SLASH_COMMAND) == SLASH_COMMAND:
        for part in walk(command, "options"):
            yield from find_option_breaches(part)
            yield from find_choice_breaches(part)


def find_option_breaches(part):
    name, options = part.get("name", ""), part.get("options") or ()
    if not NAME.fullmatch(name) or name != name.lower():
        yield f"{name!r} is not a valid name"
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield f"{name} has a required option after an optional one"
    yield from find_repeats("option name", (option.get("name") for option in options))


def find_choice_breaches(part):
    for choice in part.get("choices") or ():
        if len(str(choice.get("value"))) > MAX_CHOICE_VALUE:
            yield f"choice {choice.get('name')} has a value over 100 characters"


def find_repeats(kind, values):
    return (f"{kind} {value!r} is repeated" for value, count in Counter(values).items() if count > 1)


def count_characters(part, *keys):
    return sum(len(str(part[key])) for key in keys if part.get(key) is not None)


def walk(part, *keys):
    """Yield an object and everything nested in it under these keys."""
    yield part
    for key in keys:
        children = part.get(key) or []
        for child in children if isinstance(children, list) else [children]:
            yield from walk(child, *keys)


# The OpenAPI file


def find_openapi_breaches(method, path, body):
    for pattern, template in list_routes(method):
        if pattern.fullmatch(path):
            return () if body is None else validate_body(method, template, json.dumps(body))
    return ("Discord has no such route",)


# Every test syncs the same commands, and most send some of the same messages.
@lru_cache(maxsize=1024)
def validate_body(method, template, text):
    content = load_openapi()["paths"][template][method.lower()].get("requestBody", {}).get("content", {})
    schema = content.get("application/json", {}).get("schema", {})
    error = best_match(Validator(schema).iter_errors(json.loads(text)))
    return (f"{error.json_path} breaks {error.validator}: {error.message[-200:]}",) if error else ()


@cache
def load_openapi():
    return json.loads(locate_openapi().read_bytes())


@cache
def list_routes(method):
    """Each path of this method with its pattern, the most literal first."""
    templates = [template for template, item in load_openapi()["paths"].items() if method.lower() in item]
    templates.sort(key=lambda template: template.count("{"))
    return [(regex.compile(regex.sub(r"\{\w+\}", "[^/]+", template)), template) for template in templates]


def resolve(schema):
    name = schema.get("$ref", "").rpartition("/")[2]
    return load_openapi()["components"]["schemas"][name] if name else schema


def follow_reference(validator, reference, instance, schema):
    # Discord takes an id as a number too, and discord.py sends some that way.
    is_numeric_id = reference.endswith("/SnowflakeType") and type(instance) is int
    return validator.descend(str(instance) if is_numeric_id else instance, resolve(schema))


def check_union(validator, branches, instance, schema):
    """Try only the branches that could fit: trying them all is nearly the whole cost of validation."""
    fitting = [branch for branch in branches if could_fit(resolve(branch), instance)]
    if not fitting:
        return [ValidationError(f"{instance!r} is none of the allowed kinds")]
    if len(fitting) == 1:
        return validator.descend(instance, fitting[0])
    return Draft202012Validator.VALIDATORS["anyOf"](validator, fitting, instance, schema)


def could_fit(branch, instance):
    if "const" in branch:
        return instance == branch["const"]
    if branch.get("type") == "null":
        return instance is None
    kinds = branch.get("properties", {}).get("type", {}).get("enum")
    return not (kinds and isinstance(instance, dict) and "type" in instance) or instance["type"] in kinds


Validator = validators.extend(
    Draft202012Validator, {"$ref": follow_reference, "oneOf": check_union, "anyOf": check_union}
)
