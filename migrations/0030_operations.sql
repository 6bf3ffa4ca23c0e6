-- /health adds a row here and removes it, which makes its commit wait for what a share's would.
CREATE TABLE write_probes ();
ALTER TABLE write_probes REPLICA IDENTITY FULL; -- or a publication of all tables forbids the removal
