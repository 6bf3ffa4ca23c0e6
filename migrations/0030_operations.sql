-- /health adds a row here and removes it, which makes its commit wait for what a share's would.
CREATE TABLE write_probes ();
ALTER TABLE write_probes REPLICA IDENTITY FULL; -- or a publication of all tables forbids the removal

-- Our replicas' Socket Mode connections, to compare with the number that Slack gives.
CREATE TABLE socket_connections (
    id         bigint PRIMARY KEY,
    seen_at    timestamptz NOT NULL DEFAULT now(),
    greeted_at timestamptz,
    strangers  integer NOT NULL DEFAULT 0 -- the app's other connections, at the greeting
);
