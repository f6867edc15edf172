"""`rrla analyze`: the values of a problem by key, at one size or over a range of sizes."""
