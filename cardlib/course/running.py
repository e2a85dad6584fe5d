"""Run a notebook from top to bottom, and save what it shows."""

import os
import signal
import subprocess
import threading
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict

from cardlib.course.lessons import outputs, read, to_bytes
from cardlib.files import write_whole
from cardlib.reading import InputError
from cardlib.stills import VIEW, WIDGET

__all__: list[str] = []

CELL_SECONDS = 300
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: NotebookNode, path: Path, **variables: str) -> None:
    """Fill in the outputs, from a new kernel of this Python with these environment variables."""
    started: list[int] = []

    def start(cell: NotebookNode, cell_index: int) -> None:
        started.append(cell_index)
        if threading.current_thread() is threading.main_thread():
            # Take Ctrl-C back from nbclient, which would make it look like a failed cell.
            signal.signal(signal.SIGINT, signal.default_int_handler)

    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=CELL_SECONDS,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        on_cell_start=start,
    )
    # With no folders to search, the only kernel that Jupyter knows is this interpreter.
    client.create_kernel_manager().kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
    try:
        client.execute(cwd=path.parent, env=os.environ | variables, stderr=subprocess.DEVNULL)
    except CellExecutionError as error:
        reason = f"{error.ename}: {error.evalue}"
    except CellTimeoutError:
        reason = f"it ran for more than {CELL_SECONDS} seconds"
    except DeadKernelError:
        reason = "the kernel died"
    else:
        return
    first_line = notebook.cells[started[-1]].source.strip().partition("\n")[0]
    raise InputError(f"{path.name}: cell {started[-1] + 1} ({first_line[:50]!r}) failed: {reason}")


def tidy(notebook: NotebookNode) -> None:
    """Drop what belongs to one kernel or one version of Python."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(from_dict(METADATA))
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
    for output in outputs(notebook):
        output.get("data", {}).pop(VIEW, None)
        output.get("metadata", {}).pop(WIDGET, None)


def refresh(path: Path) -> bool:
    """Run a notebook and save it. Say whether the file changed."""
    before, notebook = path.read_bytes(), read(path)
    execute(notebook, path)
    tidy(notebook)
    if path.read_bytes() != before:
        raise InputError(f"{path.name} was edited while it ran, so it was left as it is")
    if (after := to_bytes(notebook)) != before:
        write_whole(path, after)
    return after != before
