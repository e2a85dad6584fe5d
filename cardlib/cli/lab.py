"""`cardlib lab`: open the lessons in JupyterLab."""

import argparse
import os
import sysconfig
from pathlib import Path

from cardlib._publish import clone, folders, lessons
from cardlib._publish.copies import edition_in, hand_out, holds_copies
from cardlib._publish.versions import copy_of

SETTINGS = lessons.PACKAGE / "_publish" / "settings"


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        help="the folder of your copies (default: the copies that are here, else those last used, "
        f"else new ones in {folders.NAME})",
    )
    parser.epilog = "Options after -- go to JupyterLab: cardlib lab -- --no-browser --port=9000"
    parser.set_defaults(takes_rest=True)


def options(folder: Path, extra: list[str]) -> list[str]:
    """JupyterLab's command line: ours, less whatever the user has set."""
    ours = {
        "--ip": "127.0.0.1",
        "--ServerApp.allow_root": True,  # in a container there is often no other user
        "--ServerApp.root_dir": folder,
        "--LabApp.app_settings_dir": SETTINGS,
        "--LabApp.extra_labextensions_path": SETTINGS.with_name("extensions"),
        "--LabApp.workspaces_dir": folders.tabs_of(folder),
        "--TerminalsExtensionApp.terminal_manager_class": "cardlib._publish.terminals.Terminals",
    }
    theirs = {word.partition("=")[0] for word in extra}
    return [f"{name}={value}" for name, value in ours.items() if name not in theirs] + extra


def prepare(folder: Path) -> None:
    """Make the copies or bring them up to date, and say what is new and where they are."""
    whose = "your copies" if holds_copies(folder) else "new copies"
    edition, changed = edition_in(folder), clone.changed_files()
    course = {
        path.name: clone.copy_with_work(path, edition)
        if path in changed
        else copy_of(lessons.read(path), edition)
        for path in lessons.lessons()
    }
    news = hand_out(course, folder, edition)
    if edition == "full":  # a teacher's own files are not for a class
        news += clone.copy_own_files(changed, folder)
    if changed:
        news.append(clone.advice())
    folders.remember(folder)
    what = "the student edition" if edition == "student" else "the lessons"
    print(*news, f"Opening {whose} of {what} in {folder}", sep="\n", flush=True)


def run(args: argparse.Namespace) -> int:
    """Copy the lessons if need be, and serve them until interrupted."""
    from jupyterlab.labapp import LabApp  # slow, so not before the arguments are known to be good

    folder = (args.folder or folders.find()).resolve()
    if folder == lessons.FOLDER:
        print(f"Opening the originals in {folder}", flush=True)
    else:
        prepare(folder)
    # Switch on `cardlib.stills`, even in a clone that was pulled but not installed again.
    theirs = os.environ.get("JUPYTER_CONFIG_PATH")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [theirs, str(SETTINGS)]))
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # our kernel, not another "python3"
    # JupyterLab's terminals must find `cardlib`, even with no environment activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    LabApp.launch_instance(options(folder, args.rest))
    return 0
