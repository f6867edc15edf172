"""The one view of a result, as blocks that any writer in `rrla.render.document` can set."""
