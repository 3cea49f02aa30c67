# `tableside build` and `mkdocs build` both read this. A site's own settings are in its tableside.toml.
site_name: Tableside
# Every page is a plain file, so the same build opens from a folder and from any host.
use_directory_urls: false

# The templates in macros/theme lie over Material's, and use its icons, text styles and translations.
theme:
  name: material

plugins:
  - tableside

# The order of Help and the Manual. A guide that is not listed ends the Manual, which projects leave out.
nav:
  - Help:
      - guide/index.md
      - guide/characters.md
      - guide/offline.md
      - guide/search.md
      - guide/calculators.md
      - guide/house-rules.md
      - guide/house-rule-keys.md
      - credits.md
  - Manual:
      - guide/books.md
      - guide/projects.md
      - guide/look.md
      - guide/pages.md
      - guide/playable-pages.md
      - guide/hosting.md
      - guide/writing-a-game.md
      - guide/game-reference.md
      - guide/screens.md
      - guide/command.md
      - guide/saved-data.md
      - guide/performance.md
      - guide/architecture.md
      - guide/runtime.md
