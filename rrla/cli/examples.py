import click

from rrla.setting.bundled import example_path, list_example_files


@click.command("examples")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """List the bundled examples, or print one.

    To get a file to start from: rrla examples base > base.toml
    """
    if name is not None:
        click.echo(example_path(name).read_bytes(), nl=False)
        return
    for example_name, path in list_example_files().items():
        first_line = path.read_text(encoding="utf-8").partition("\n")[0]
        click.echo(f"{example_name:22}{first_line.removeprefix('# ')}")
