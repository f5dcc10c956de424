"""Run lessons from top to bottom and store their outputs: execute.py [NOTEBOOK ...]."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from bayeslessons.start.command import shipped_lessons

# Stored in each lesson, so that its slides look right in any JupyterLab that has jupyterlab-deck.
SLIDE_STYLE = {
    "--jp-content-font-size1": "20px",
    "--jp-content-font-size4": "28px",
    "--jp-content-font-size5": "40px",
    "--jp-content-line-height": "1.4",
    "--jp-content-heading-margin-top": "0.3em",
    "--jp-content-heading-margin-bottom": "0.4em",
    "--jp-code-font-size": "16px",
    "--jp-ui-font-size1": "17px",
    "--jp-widgets-font-size": "15px",
    "& .jp-WindowedPanel-outer::after": {"display": "none"},  # or the slide scrolls out of view
    "& .jp-deck-mod-onscreen": {"padding-bottom": "8px"},
    "& .jp-OutputArea-promptOverlay": {"display": "none"},  # or it covers the first button
    "& .jp-Collapser": {"visibility": "hidden"},
    "& .jp-Cell": {"box-shadow": "none !important", "background": "none !important"},
    "& .jp-collapseHeadingButton": {"display": "none"},
}


def execute(path: Path) -> None:
    """Store a lesson with fresh outputs, and nothing that depends on the machine."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook, store_widget_state=False, record_timing=False, coalesce_streams=True
    ).execute()
    notebook.metadata = {
        "kernelspec": notebook.metadata.kernelspec,
        "language_info": {"name": "python"},
        "@deathbeds/jupyterlab-fonts": {"styles": {":root": {"&.jp-Deck": SLIDE_STYLE}}},
    }
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A widget's id is random, and would change the file on every run.
            if view := output.get("data", {}).get("application/vnd.jupyter.widget-view+json"):
                view["model_id"] = cell.id
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in map(Path, sys.argv[1:] or shipped_lessons()):
        print(lesson.name, flush=True)
        execute(lesson)
