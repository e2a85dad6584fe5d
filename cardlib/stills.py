"""A Jupyter server extension that turns cardlib's widgets into stills in a saved notebook.

A widget lives in its kernel, so a notebook that still refers to one reopens with an error in its
place. Every server of the environment loads this module: it must import nothing heavy.
"""

from typing import Any

VIEW = "application/vnd.jupyter.widget-view+json"  # an output's reference to a live widget
WIDGET = "cardlib widget"  # marks the output of one of ours, as "cardlib" marks a figure's
MARKS = WIDGET, "cardlib"
WAKE = "<p><i>This widget is asleep. To wake it, choose <b>Run ▸ Run All Cells</b>.</i></p>"


def freeze(notebook: dict[str, Any]) -> None:
    """Leave each of our widgets as its still, with a line that says how to wake it."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data, marks = output.get("data", {}), output.get("metadata", {})
            if VIEW in data and any(mark in marks for mark in MARKS):
                del data[VIEW]
                data["text/html"] = "".join(data.get("text/html", "")) + WAKE


def before_saving(model: dict[str, Any], **_: Any) -> None:
    """Freeze what goes to the disk. The widgets on the screen stay live."""
    if model.get("type") == "notebook":
        freeze(model.get("content") or {})


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    files = server.contents_manager
    files.register_pre_save_hook(before_saving)

    # A notebook may have been saved without this extension. Jupyter has no hook for opening one,
    # but it passes each that it opens to this method.
    mark_trusted_cells = files.mark_trusted_cells

    def on_opening(nb: dict[str, Any], path: str = "") -> None:
        mark_trusted_cells(nb, path)  # first, for trust is in the notebook as it was saved
        freeze(nb)

    files.mark_trusted_cells = on_opening
