"""The REST routes. Each gives the payload of its answer, or raises a refusal."""

from tests.standin.payloads import APPLICATION, BOT, SESSION_LIMIT, make_id
from tests.standin.wire import refuse


def route_request(standin, request):
    match request.method, *request.path.split("/")[1:]:
        case "POST", "interactions", _, token, "callback":
            return find_reply(standin, token, request, unknown=10062).accept_callback(request)
        case _, "webhooks", _, token, *rest:
            return route_webhook(find_reply(standin, token, request, unknown=10015), request, rest)
        case _, "channels", channel_id, *rest:
            return route_channel(find_channel(standin, channel_id, request), request, rest)
    return route_application(standin, request)


def route_application(standin, request):
    match request.method, *request.path.split("/")[1:]:
        case "GET", "users", "@me":
            return BOT
        case "GET", "oauth2", "applications", "@me":
            return standin.application
        case "GET", "gateway", "bot":
            return {"url": standin.gateway_url, "shards": 1, "session_start_limit": SESSION_LIMIT}
        case "GET", "applications", _, "commands":
            return list(standin.commands.values())
        case "PUT", "applications", _, "commands":
            standin.commands = {command["name"]: register_command(command) for command in request.body}
            return list(standin.commands.values())
    raise report_missing(request)


def route_webhook(reply, request, rest):
    if not reply.kind:
        raise refuse(10015)
    match request.method, *rest:
        case ("POST",):
            return reply.follow_up(request).describe()
        case "GET", "messages", message_id:
            return reply.find_message(message_id).describe()
        case "PATCH", "messages", message_id:
            return reply.edit(message_id, request).describe()
        case "DELETE", "messages", message_id:
            reply.find_message(message_id).delete()
            return reply.complete()
    raise report_missing(request)


def route_channel(channel, request, rest):
    match request.method, *rest:
        case ("GET",):
            return channel.describe()
        case "POST", "messages":
            return channel.send(request.body, request.files).describe()
        case "GET", "messages", message_id:
            return find_public_message(channel, message_id).describe()
        case "PATCH", "messages", message_id:
            message = find_public_message(channel, message_id, to_change=True)
            message.edit(request.body, request.files)
            return message.describe()
        case "DELETE", "messages", message_id:
            return find_public_message(channel, message_id, to_change=True).delete()
    raise report_missing(request)


def find_reply(standin, token, request, unknown):
    if token not in standin.replies:
        raise refuse(unknown)
    standin.replies[token].requests.append(request)
    return standin.replies[token]


def find_channel(standin, channel_id, request):
    channel = standin.channels.get(int(channel_id))
    if not channel:
        raise refuse(10003)
    if channel.latest_reply:
        channel.latest_reply.requests.append(request)
    if not (channel.permissions.view_channel and channel.has_bot):
        raise refuse(50001)
    return channel


def find_public_message(channel, message_id, *, to_change=False):
    message = channel.find_message(message_id)
    if message.private:
        raise refuse(10008)
    if to_change and channel.archived:
        raise refuse(50083)
    return message


def register_command(command):
    return command | {"id": str(make_id()), "application_id": APPLICATION["id"], "version": "1"}


def report_missing(request):
    return AssertionError(f"the stand-in has no route for {request.method} {request.path}")
