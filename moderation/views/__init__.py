"""The operator's pages, the form for a report, and the site's own pages."""
