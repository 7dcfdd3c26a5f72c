//! Self-contained HTML reports and SVG figures, for every front end.
