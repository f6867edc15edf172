"""The HTML templates that the report and Jupyter share. All text is escaped unless it is Markup."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rrla.render.text import escape_control_characters


def render_template(template: str, **values: object) -> str:
    return _create_environment().get_template(template).render(values)


@cache
def _create_environment() -> Environment:
    return Environment(
        loader=PackageLoader("rrla.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_escape_value,
    )


def _escape_value(value: object) -> object:
    return (
        escape_control_characters(value)
        if isinstance(value, str) and not isinstance(value, Markup)
        else value
    )
