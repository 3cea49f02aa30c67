"""The `tableside` command: its arguments, and the order of its steps."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from calculators.core.errors import TablesideError

if TYPE_CHECKING:
    from macros.project import Project

# Each command imports its own steps, so that `calc` never waits for MkDocs.


def _chosen_project(options: Namespace) -> "Project":
    """The book that was named, or the project in or above the current folder. It says which."""
    from macros.project.finding import open_book, open_project, what_is_built

    project = open_book(options.book, options.strict) if options.book else open_project(Path.cwd(), options.strict)
    print(what_is_built(project), file=sys.stderr)
    return project


def _build(options: Namespace) -> None:
    from macros.errors import short_path
    from macros.project.finding import default_site
    from macros.publish.building import build, show_progress
    from macros.publish.limits import host_warnings
    from macros.publish.offline.archive import check_destination, save_zip
    from macros.publish.staging import check_is_apart

    project = _chosen_project(options)
    site = options.site_dir or default_site(project)
    if options.zip:
        check_is_apart(options.zip, project)
        check_destination(options.zip)
    show_progress()
    report = build(project, site)
    for line in (*report.lines(in_full=options.verbose), *host_warnings(report.sizes)):
        print(line, file=sys.stderr)
    print(f"The site is in {short_path(site)}: {report.summary()}")
    if options.zip:
        verb = "replaces the earlier" if options.zip.exists() else "is"
        save_zip(site, options.zip)
        print(f"The zip {verb} {options.zip}")


def _serve(options: Namespace) -> None:
    from macros.publish.serving import serve

    serve(_chosen_project(options), options.port)


def _new(options: Namespace) -> None:
    from macros.project.starter import new_project

    new_project(options.folder)
    print(f"Made {options.folder}. Run `tableside serve` there.")


def _calc(words: Sequence[str]) -> None:
    from macros.project.calc import calc
    from macros.project.finding import open_project

    project = open_project(Path.cwd())
    with project.blaming_own_code():
        print(calc(project.library, words))


def _parser() -> ArgumentParser:
    from importlib.metadata import version

    parser = ArgumentParser(
        "tableside", description="Build a tabletop rules site from a project, or any book in Markdown."
    )
    parser.add_argument("--version", action="version", version=f"tableside {version('tableside')}")
    source = ArgumentParser(add_help=False)
    source.add_argument("--book", type=Path, metavar="FOLDER", help="publish the Markdown there, or in one file")
    source.add_argument("--strict", action="store_true", help="stop at a dead link, or any other problem in a page")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    build = commands.add_parser("build", parents=[source], help="write the site to a folder")
    build.add_argument("--site-dir", type=Path, metavar="DIR", help="where to (default: site)")
    build.add_argument("--zip", type=Path, metavar="FILE", help="also pack it, to be opened with no server")
    build.add_argument("--verbose", action="store_true", help="list every file that is left out")
    build.set_defaults(run=_build)
    serve = commands.add_parser("serve", parents=[source], help="show the site on this computer, following edits")
    serve.add_argument("--port", type=int, default=8000, help="(default: 8000)")
    serve.set_defaults(run=_serve)
    commands.add_parser("calc", help="list the calculators, or ask one")
    new = commands.add_parser("new", help="start a project for your own house rules and games")
    new.add_argument("folder", type=Path, metavar="DIR")
    new.set_defaults(run=_new)
    return parser


def _options(words: Sequence[str]) -> Namespace:
    parser = _parser()
    options, unknown = parser.parse_known_args(words or ["--help"])
    if unknown:
        is_book = "book" in options and Path(unknown[0]).exists()
        advice = f". To publish the Markdown there, write --book {unknown[0]}" if is_book else ""
        parser.error(f"unrecognized arguments: {' '.join(unknown)}{advice}")
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A redirected stream on Windows has no minus sign otherwise.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if words and words[0] == "calc":
            _calc(words[1:])
        else:
            options = _options(words)
            options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants. Python would otherwise complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (TablesideError, OSError) as error:
        print(f"tableside: {error}".rstrip(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
