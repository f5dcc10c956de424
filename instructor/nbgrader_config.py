"""Settings for nbgrader, which reads this file when it is run in this folder."""

from typing import Any

from nbgrader.converters import Autograde
from nbgrader.preprocessors import DeduplicateIds

c = get_config()  # noqa: F821


class DropCopies(DeduplicateIds):
    """Treat a copied cell as an ordinary one; nbgrader's own step would stop the whole class."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        cell, resources = super().preprocess_cell(cell, resources, index)
        if cell.metadata.get("nbgrader") == {}:
            del cell.metadata["nbgrader"]
        return cell, resources


c.Autograde.sanitize_preprocessors = [
    DropCopies if step is DeduplicateIds else step
    for step in Autograde.class_traits()["sanitize_preprocessors"].default()
]

c.CourseDirectory.course_id = "bayeslessons"

c.ClearSolutions.code_stub = {
    "python": "# Replace the three dots, using as many lines as you like."
}
c.ClearSolutions.text_stub = "*Double-click here, and write your reply.*"

# The marking scheme sits in the question's own cell, so the marker sees it above each reply.
c.ClearMarkScheme.enforce_metadata = False

# Files that are handed in as STUDENT_tulips.ipynb, or as "STUDENT_tulips (1).ipynb".
c.FileNameCollectorPlugin.named_regexp = (
    r".*[/\\](?P<student_id>[^/\\]+)_(?P<file_id>tulips|boots)[^/\\]*$"
)

# Left to itself, nbgrader shows students the hidden tests and the marking scheme in their
# feedback, and a full traceback would quote the hidden lines too.
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
c.Execute.extra_arguments = [
    "--InteractiveShell.xmode=Minimal",
    "--HistoryManager.hist_file=:memory:",
]

# A cell is interrupted after `timeout` seconds, and loses only its own marks. If it has not
# stopped `iopub_timeout` seconds later, nbgrader gives up on the whole notebook, and its own
# allowance of 4 seconds is tight on a busy laptop.
c.Execute.timeout = 20
c.Execute.iopub_timeout = 20

# A test cell that was skipped shows no error, and so would earn full marks.
c.Execute.skip_cells_with_tag = ""
