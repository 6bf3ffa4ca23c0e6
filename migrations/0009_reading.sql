-- What the bot has told a channel, and how it names people there.

ALTER TABLE channels
    -- The rounds of which the channel knows that they have begun. More than there are means all.
    ADD begun_rounds integer NOT NULL DEFAULT 1000000000,
    -- Days in a row on which someone solved it, up to announced_through; -1 to count them afresh.
    ADD streak       integer NOT NULL DEFAULT -1;
ALTER TABLE channels ALTER begun_rounds SET DEFAULT 0, ALTER streak SET DEFAULT 0;

-- Messages that were lately run as commands, so that an event that comes twice runs once.
CREATE TABLE heard_commands (
    digest   bytea   PRIMARY KEY,            -- of the message's team, channel and ts
    heard_at instant NOT NULL
);

ALTER TABLE people ADD full_name text CHECK (full_name <> '');
CREATE INDEX people_by_name ON people (team, lower(name));

-- The name in lists. Namesakes are told apart by their full names, or else by their ids.
CREATE VIEW shown_names AS
SELECT team, player, CASE
    WHEN player LIKE 'ANON%' OR NOT EXISTS (
        SELECT FROM people other
        WHERE other.team = p.team AND lower(other.name) = lower(p.name) AND other.player <> p.player
        OFFSET 0) THEN name
    WHEN lower(full_name) <> lower(name) AND NOT EXISTS (
        SELECT FROM people other
        WHERE other.team = p.team AND lower(other.name) = lower(p.name) AND other.player <> p.player
          AND other.full_name = p.full_name
        OFFSET 0) THEN name || ' (' || full_name || ')'
    ELSE name || ' (' || player || ')' END AS name
FROM people p;

ALTER TABLE channels
    DROP CONSTRAINT channels_replies_check,
    ADD CONSTRAINT channels_replies_check
        CHECK (replies IN ('channel', 'thread', 'reaction', 'board')),
    -- A day's replies are counted until a busy one has earned the organiser the offer of a board.
    ADD reply_day     integer NOT NULL DEFAULT -1,
    ADD reply_count   integer NOT NULL DEFAULT 0,
    ADD board_offered boolean NOT NULL DEFAULT false;

-- The posts of the last two holes' boards.
CREATE TABLE boards (
    team    slack_id NOT NULL,
    channel slack_id NOT NULL,
    puzzle  integer  NOT NULL,
    page    integer  NOT NULL,               -- 0 is in the channel, and the others in its thread
    ts      text     NOT NULL,
    drawn   integer  NOT NULL,               -- a checksum of what it shows, or 0
    PRIMARY KEY (team, channel, puzzle, page),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);
