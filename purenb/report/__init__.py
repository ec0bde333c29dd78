"""Results for people to look at: telling features, plots and the HTML page."""
