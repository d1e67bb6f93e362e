"""From instruments' files and tables to spectra on one axis."""
