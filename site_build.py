"""The `tableside` command: its arguments, and the order of its steps."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from calculators.core.errors import TablesideError

# Each command imports its own steps, so that `calc` never waits for MkDocs.


def _build(options: Namespace) -> None:
    from macros.publish.building import build, show_progress
    from macros.publish.offline.archive import check_destination, save_zip

    if options.zip:
        check_destination(options.zip, Path.cwd())
    show_progress()
    build(Path.cwd(), options.site_dir)
    print(f"The site is in {options.site_dir}")
    if options.zip:
        verb = "replaces the earlier" if options.zip.exists() else "is"
        save_zip(options.site_dir, options.zip, Path.cwd())
        print(f"The zip {verb} {options.zip}")


def _serve(options: Namespace) -> None:
    from macros.publish.serving import serve

    serve(Path.cwd(), options.port)


def _new(options: Namespace) -> None:
    from macros.project.starter import new_project

    new_project(options.folder)
    print(f"Made {options.folder}. Run `tableside serve` there.")


def _calc(words: Sequence[str]) -> None:
    from macros.project import Project
    from macros.project.calc import calc

    project = Project(Path.cwd())
    with project.blaming_own_code():
        print(calc(project.library, words))


def _parser() -> ArgumentParser:
    parser = ArgumentParser("tableside", description="Build a tabletop rules site from the current folder.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    build = commands.add_parser("build", help="write the site to a folder")
    build.add_argument("--site-dir", type=Path, default=Path("site"), metavar="DIR", help="where to (default: site)")
    build.add_argument("--zip", type=Path, metavar="FILE", help="also pack it, to be opened with no server")
    build.set_defaults(run=_build)
    serve = commands.add_parser("serve", help="show the site on this computer, following edits")
    serve.add_argument("--port", type=int, default=8000, help="(default: 8000)")
    serve.set_defaults(run=_serve)
    commands.add_parser("calc", help="list the calculators, or ask one")
    new = commands.add_parser("new", help="start a project for your own house rules and games")
    new.add_argument("folder", type=Path, metavar="DIR")
    new.set_defaults(run=_new)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A redirected stream on Windows has no minus sign otherwise.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        if words and words[0] == "calc":
            _calc(words[1:])
        else:
            options = _parser().parse_args(words)
            options.run(options)
    except (TablesideError, OSError) as error:
        print(f"tableside: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
