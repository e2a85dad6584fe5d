"""Notice a caption that was written for another picture: its numbers are the old hand's."""

from collections.abc import Iterable
from html import escape

from nbformat import NotebookNode

from cardlib._engine.input.errors import notice
from cardlib._publish.lessons import figure_outputs, outputs
from cardlib.show.figures import CAPTION


def summary(output: NotebookNode) -> str:
    """What a figure's output says of its picture, in words."""
    label = output.metadata.cardlib
    text: str = output.data.get("text/plain", "")
    return text.partition(f"Figure {label.name}: {label.caption}\n")[2]


class Captions:
    """The lessons' captions, each with the pictures that it was written for."""

    def __init__(self, lessons: Iterable[NotebookNode]) -> None:
        self.pictures: dict[str, list[list[str]]] = {}
        for lesson in lessons:
            for output in figure_outputs(lesson):
                caption = output.metadata.cardlib.caption
                self.pictures.setdefault(caption, []).append(summary(output).split())

    def checked(self, name: str, caption: str, picture: str) -> str:
        """The caption, or nothing if it is a lesson's and the picture no longer is."""
        if caption not in self.pictures or picture.split() in self.pictures[caption]:
            return caption
        notice(
            f"{name} has a new picture but the lesson's caption, so that is left out: "
            f"“{caption}” Rewrite it, and check the numbers in the text around it."
        )
        return ""

    def strike_out(self, notebook: NotebookNode) -> None:
        """Take each outdated caption out of a notebook's outputs."""
        for output in figure_outputs(notebook):
            label = output.metadata.cardlib
            if (old := label.caption) and not self.checked(label.name, old, summary(output)):
                label.caption = ""
                output.metadata.get("image/png", {}).update(alt=label.name)
                echoes = (o for o in outputs(notebook) if CAPTION in o.get("metadata", {}))
                for data in [output.data, *(o.data for o in echoes if o.data["text/plain"] == old)]:
                    data["text/plain"] = data["text/plain"].replace(old, "")
                    if "text/html" in data:
                        html = data["text/html"].replace(f'alt="{escape(old)}"', 'alt="A figure."')
                        data["text/html"] = html.replace(escape(old), "")
