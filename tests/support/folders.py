from zipfile import ZipFile

from macros.publish.offline.inventory import ZIP


def unzipped(site, parent):
    """The site from its zip, at an awkward path."""
    place = parent / "Règles du jeu #1 (100%)"
    with ZipFile(site / ZIP) as archive:
        archive.extractall(place)
    (folder,) = place.iterdir()
    return folder
