-- The latest word from any server about its Socket Mode connection, for `doctor`.
CREATE TABLE socket_report (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    at       instant NOT NULL,
    trouble  text NOT NULL -- empty if it was connected
);
