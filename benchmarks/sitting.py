"""One server's people at a table. Whatever they do is timed, and named after the command or control used."""

from collections import defaultdict

from bot.views import button_ids


class Ledger:
    """The samples of one kind of encounter, by case."""

    def __init__(self):
        self.samples = defaultdict(list)
        self.used, self.forms = set(), set()


class Sitting:
    def __init__(self, rig, ledger):
        self.rig, self.standin, self.ledger = rig, rig.standin, ledger
        self.channel = self.standin.add_guild().channels[0]
        self.gm, self.admin = (self.standin.add_user(name, manage_guild=True) for name in ("GM", "Admin"))
        self.player, self.friend = (self.standin.add_user(name) for name in ("Player", "Friend"))

    async def arrange(self, user, command, /, **options):
        """A command that only sets the scene, and is not timed."""
        return (await self.rig.finish(user.slash(self.channel, command, **options))).message

    async def slash(self, user, command, variant="", /, **options):
        return await self._time(f"/{command}", variant, user.slash(self.channel, command, **options))

    async def suggest(self, user, command, option, /, **options):
        asking = user.autocomplete(self.channel, command, option, **options)
        return await self._time(f"/{command} {option}: autocomplete", "", asking)

    async def press(self, user, message, kind, variant="", /, **fields):
        """Use the first button or menu choice of this kind and with these fields, whatever its label."""
        holder, custom_id = find_control(message, kind, fields)
        self.ledger.used.add(name_control(holder))
        pressing = (
            user.click(message, custom_id=holder)
            if holder == custom_id
            else user.select(message, [custom_id], custom_id=holder)
        )
        return await self._time(name_control(custom_id), variant, pressing)

    async def submit(self, user, opened, values):
        return await self._time(name_form(opened), "", user.submit(opened, values))

    async def _time(self, name, variant, interaction):
        case = f"{name} {variant}".strip()
        try:
            reply, sample = await self.rig.measure(interaction)
        except AssertionError as error:
            error.add_note(f"The case was {case}, in:\n{self.channel.messages[:1]}")
            raise
        self.ledger.samples[case].append(sample)
        self.ledger.used.add(name)
        self.ledger.forms.update([name_form(reply)] if reply.form else [])
        return reply


def find_control(message, kind, fields):
    """The id of the button or menu, and that of the choice."""
    for holder in message.controls:
        for custom_id in [one["value"] for one in holder.get("options", ())] or [holder["custom_id"]]:
            control = button_ids.control_in(custom_id)
            if isinstance(control, kind) and all(getattr(control, key) == fields[key] for key in fields):
                return holder["custom_id"], custom_id
    raise AssertionError(f"No {kind.__name__} {fields} under: {message.text}")


def name_control(custom_id):
    return f"[{type(button_ids.control_in(custom_id)).__name__}]"


def name_form(opened):
    return f"{name_control(opened.form['custom_id'])} form"
