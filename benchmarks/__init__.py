"""Speed, as ratios to the usual Shiny app in the same run. `make bench` runs them all."""
