-- incompatible: it would mention guests, whom Slack does not know, and leave their names in an erasure

-- The time of the import, for a score that came from a file. `import undo` goes by it.
ALTER TABLE shares ADD imported_at instant;
ALTER TABLE side_scores ADD imported_at instant;
CREATE INDEX shares_from_files ON shares (team, channel, imported_at) WHERE imported_at IS NOT NULL;

-- The id that a name in a file has as a guest. It also serves as the name's digest.
CREATE FUNCTION guest_id(team text, name text) RETURNS text
    LANGUAGE sql STABLE
    RETURN 'GUEST' || upper(left(encode(erasure_digest(team, lower(name)), 'hex'), 16));

-- Names that stand for a member in a channel's files.
CREATE TABLE aliases (
    team        slack_id NOT NULL,
    channel     slack_id NOT NULL,
    guest       slack_id NOT NULL,
    player      slack_id NOT NULL,
    imported_at instant,                     -- NULL if a merge made it
    PRIMARY KEY (team, channel, guest),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE INDEX aliases_of_player ON aliases (team, player, channel);

-- An organiser's import that waits for a button, for an hour. It has names, but none of the scores.
CREATE TABLE waiting_imports (
    team     slack_id NOT NULL,
    player   slack_id NOT NULL,
    asked_at instant  NOT NULL,
    state    json     NOT NULL,
    PRIMARY KEY (team, player)
);
CREATE INDEX waiting_imports_by_age ON waiting_imports (asked_at);
