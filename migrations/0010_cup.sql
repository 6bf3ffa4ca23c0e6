-- The Cup.

ALTER TABLE channels
    ADD cup        text    NOT NULL DEFAULT 'month' CHECK (cup IN ('month', 'quarter', 'year', 'off')),
    ADD owed_after integer NOT NULL DEFAULT -1, -- a post is owed on the first morning after this day
    ADD backlog    integer NOT NULL DEFAULT 0;  -- rounds up to this one are in no stored Cup yet
UPDATE channels SET backlog = announced_rounds WHERE announced_rounds > 0;
CREATE INDEX channels_with_backlog ON channels (team, channel) WHERE backlog > 0;

-- For a player's first card.
CREATE INDEX cards_of_player ON cards (team, player, channel, number);

-- The choices of `cup`, by the day from which each applies. None until it first changes.
CREATE TABLE cup_terms (
    team      slack_id NOT NULL,
    channel   slack_id NOT NULL,
    first_day integer  NOT NULL,
    span      text     NOT NULL CHECK (span IN ('month', 'quarter', 'year', 'off')),
    PRIMARY KEY (team, channel, first_day),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);

-- Each Cup that has a round, as of the last result. core/golf/cup.h explains the columns.
CREATE TABLE cups (
    team      slack_id  NOT NULL,
    channel   slack_id  NOT NULL,
    last_day  integer   NOT NULL,
    first_day integer   NOT NULL CHECK (first_day <= last_day),
    announced boolean   NOT NULL,
    historic  boolean   NOT NULL,
    rounds    integer[] NOT NULL,
    PRIMARY KEY (team, channel, last_day),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);

CREATE TABLE cup_entries (
    team       slack_id NOT NULL,
    channel    slack_id NOT NULL,
    last_day   integer  NOT NULL,
    player     slack_id NOT NULL,
    form       text     NOT NULL,
    games      integer  NOT NULL,
    strokes    integer  NOT NULL,
    aces       integer  NOT NULL,
    points     integer  NOT NULL, -- these three follow from the forms
    rounds_due integer  NOT NULL,
    won        boolean  NOT NULL,
    PRIMARY KEY (team, channel, last_day, player),
    FOREIGN KEY (team, channel, last_day) REFERENCES cups ON UPDATE CASCADE ON DELETE CASCADE
) WITH (fillfactor = 80);
CREATE INDEX cup_entries_of_player ON cup_entries (team, player, channel);
