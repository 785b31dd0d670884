"""Runs a command on a pseudo-terminal, passing stdin to it and its output to stdout."""

import os
import pty
import select
import sys

pid, terminal = pty.fork()
if pid == 0:
    os.execvp(sys.argv[1], sys.argv[1:])

sources = [terminal, 0]
while terminal in sources:
    for source in select.select(sources, [], [])[0]:
        try:
            data = os.read(source, 4096)
        except OSError:  # Linux's way of saying that the command has closed the terminal.
            data = b""
        if data:
            os.write(1 if source == terminal else terminal, data)
        else:
            sources.remove(source)

code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
sys.exit(code if code >= 0 else 128 - code)
