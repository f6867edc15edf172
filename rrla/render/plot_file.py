"""Write a plot to a new file, in the format of its suffix."""

from pathlib import Path

from rrla.errors import InputError
lazy from rrla.render.figures import Plot

PLOT_FORMATS = ".png", ".svg", ".pdf"


def validate_plot_path(path: Path) -> None:
    """Raise InputError if `path` exists or has an unsupported suffix. Call it before any work."""
    if path.suffix.lower() not in PLOT_FORMATS:
        raise InputError(f"{path}: the plot's name must end in {' or '.join(PLOT_FORMATS)}.")
    if path.exists():
        raise InputError(f"{path}: already exists. Remove it, or choose another name.")
    if not path.parent.is_dir():
        raise InputError(f"{path}: the directory {path.parent} does not exist.")


def save_plot(plot: Plot, path: Path) -> None:
    """Write `plot` to `path`, which must not exist."""
    image = plot.render_image(path.suffix[1:].lower(), dpi=150)
    try:
        with path.open("xb") as file:
            file.write(image)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Choose another path.") from None
