"""The terminals of `cardlib lab`, in which the lessons' commands work as written."""

from pathlib import Path
from typing import Any

from jupyter_server_terminals.terminalmanager import TerminalManager


class Terminals(TerminalManager):
    """Opens a terminal in the folder being served, with the server's own PATH."""

    def create(self, **options: Any) -> dict[str, Any]:
        """Start a terminal."""
        server: Any = self.parent
        if "shell_command" not in server.terminado_settings:
            # Jupyter may have asked for a login shell, which would reset PATH.
            self.shell_command = self.shell_command[:1]
        root, started = Path(server.root_dir).resolve(), Path.cwd().resolve()
        folder = Path(options.get("cwd") or started)
        # Jupyter looks for the file browser's folder first in the one where it was started.
        astray = folder.is_relative_to(started) and not folder.is_relative_to(root)
        if folder == started or astray:
            served = root / folder.relative_to(started)
            folder = served if served.is_dir() else folder
        return super().create(**options | {"cwd": str(folder)})
