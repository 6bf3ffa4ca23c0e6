-- Side games.

ALTER TABLE channels
    ADD COLUMN games        text    NOT NULL DEFAULT 'none', -- their names, with spaces between
    ADD COLUMN side_morning integer NOT NULL DEFAULT -1;     -- the last day whose lines are done

-- Only what counts, or was struck: a share that does not count leaves no trace.
CREATE TABLE side_scores (
    team      slack_id NOT NULL,
    channel   slack_id NOT NULL,
    day       integer  NOT NULL CHECK (day >= 0), -- the puzzle's own date
    game      text     COLLATE "C" NOT NULL,
    player    slack_id NOT NULL,
    score     integer  NOT NULL CHECK (score >= 0),
    ts        instant  NOT NULL,                  -- of the message, or of the correction
    sent_at   instant  NOT NULL,                  -- ts, or the time of the edit
    voided_at instant,                            -- no message from before then counts
    struck    boolean  NOT NULL,                  -- the player has no score
    corrected boolean  NOT NULL,                  -- set by an official: no share changes it
    answered  boolean  NOT NULL,                  -- its reaction has been queued
    PRIMARY KEY (team, channel, day, game, player),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE INDEX side_scores_of_player ON side_scores (team, player, channel, game, day);
