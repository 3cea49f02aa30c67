"""Where a site's pages and files come from, and where in the site each goes."""
