"""A bot in a process of its own, pointed at the stand-in."""

import asyncio
import os
import signal
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


class BotProcess:
    def __init__(self, standin, command, environment, folder=ROOT):
        self.standin, self.command, self.environment = standin, command, environment
        self.folder = folder
        self.process = self.reader = None
        self.output = ""  # Both streams, of every run so far.

    @property
    def pid(self):
        return self.process.pid

    async def spawn(self):
        """Start the process without waiting for it to log in."""
        launcher = [sys.executable, "-u", "-P", Path(__file__).with_name("launch.py"), self.standin.url]
        # With no cache of bytecode, each of the many starts would take half a second longer.
        environment = os.environ | {"PYTHONPATH": ROOT, "PYTHONDONTWRITEBYTECODE": None} | self.environment
        self.process = await asyncio.create_subprocess_exec(
            *launcher,
            *self.command,
            cwd=self.folder,
            env={name: str(value) for name, value in environment.items() if value is not None},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.reader = asyncio.create_task(self.read_output())
        self.reader.add_done_callback(lambda _: self.standin.announce_change())

    async def start(self):
        """Start the process, and wait until it can be sent commands."""
        gateway = self.standin.gateway
        logins = gateway.identifies
        await self.spawn()
        await self.standin.wait_for(
            lambda: self.reader.done() or (gateway.identifies > logins and self.standin.commands), seconds=60
        )
        assert not self.reader.done(), f"the bot exited:\n{self.output}"

    async def stop(self, number=signal.SIGTERM):
        """Send a signal, and give the exit code."""
        if self.process.returncode is None:
            self.process.send_signal(number)
        return await self.wait()

    async def kill(self):
        return await self.stop(signal.SIGKILL)

    async def restart(self, number=signal.SIGKILL):
        await self.stop(number)
        await self.start()

    async def wait(self, seconds=30):
        await self.standin.wait_for(self.reader.done, seconds)
        return self.process.returncode

    async def read_output(self):
        while chunk := await self.process.stdout.read(2**16):
            self.output += chunk.decode(errors="replace")
            self.standin.announce_change()
        await self.process.wait()
