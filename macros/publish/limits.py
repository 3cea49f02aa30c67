"""How large a book may be, and the limits of hosts that a finished site is checked against."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from macros.errors import BuildError, short_path

MOST_FILES = 200_000
DEEPEST_FOLDER = 30
MOST_PAGES = 20_000
_LARGEST_PAGE = 5_000_000
_MOST_MARKDOWN = 100_000_000

_MEBIBYTE = 2**20
_LARGEST_HOSTED_FILE = 25 * _MEBIBYTE
_MOST_UPLOADED_FILES = 1_000
_MOST_HOSTED_FILES = 20_000
_LARGEST_HOSTED_SITE = 1_000_000_000


def check_book_size(pages: Mapping[str, Path], folder: Path) -> None:
    """Refuses a book past the limits, before any of it is read."""
    advice = "Leave some out with the setting `exclude`, or make several sites."
    if len(pages) > MOST_PAGES:
        raise BuildError(f"{short_path(folder)}: {len(pages):,} pages is over the limit of {MOST_PAGES:,}. {advice}")
    sizes = {file: file.stat().st_size for file in pages.values()}
    for file, size in sizes.items():
        if size > _LARGEST_PAGE:
            problem = f"{_megabytes(size)} is over a page's limit of {_megabytes(_LARGEST_PAGE)}"
            raise BuildError(f"{short_path(file)}: {problem}. Split it into several files.")
    if (total := sum(sizes.values())) > _MOST_MARKDOWN:
        problem = f"{_megabytes(total)} of Markdown is over the limit of {_megabytes(_MOST_MARKDOWN)}"
        raise BuildError(f"{short_path(folder)}: {problem}. {advice}")


def host_warnings(sizes: Mapping[str, int]) -> Iterator[str]:
    """What common hosts would refuse in a site whose files have these sizes."""
    for path, size in sizes.items():
        if size > _LARGEST_HOSTED_FILE:
            yield f"{path} is {size / _MEBIBYTE:.1f} MiB, and Cloudflare Pages refuses a file over 25 MiB."
    if len(sizes) > _MOST_HOSTED_FILES:
        yield f"The site has {len(sizes):,} files, and Cloudflare Pages takes {_MOST_HOSTED_FILES:,} on its free plan."
    elif len(sizes) > _MOST_UPLOADED_FILES:
        yield (
            f"The site has {len(sizes):,} files, and Cloudflare Pages takes {_MOST_UPLOADED_FILES:,} in an upload "
            "from a browser. Publish it from Git or from a command line."
        )
    if (total := sum(sizes.values())) > _LARGEST_HOSTED_SITE:
        yield f"The site is {_megabytes(total)}, and GitHub Pages takes 1 GB."


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f}".removesuffix(".0") + " MB"
