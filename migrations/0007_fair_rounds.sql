-- incompatible: rounds have rules that it would ignore, and it would announce wrong results

-- From here on, announced_through is the last day of the last announced round.
ALTER TABLE channels
    ADD COLUMN late       boolean   NOT NULL DEFAULT false,
    ADD COLUMN lock       boolean   NOT NULL DEFAULT false,
    ADD COLUMN days_off   integer[] NOT NULL DEFAULT '{}', -- skipped, after announced_through
    ADD COLUMN round_ends integer[] NOT NULL DEFAULT '{}'; -- the same for last days by end-round

ALTER TABLE formats
    ADD COLUMN weekly boolean  NOT NULL DEFAULT false,
    ADD COLUMN drop   smallint NOT NULL DEFAULT 0 CHECK (drop BETWEEN 0 AND 6),
    ADD COLUMN ties   text     NOT NULL DEFAULT 'share' CHECK (ties IN ('share', 'countback')),
    ADD CONSTRAINT a_week_has_seven_days CHECK (NOT weekly OR holes = 7);

-- A round keeps what it was played under, since old formats are dropped.
ALTER TABLE rounds
    ADD COLUMN last_day integer,
    ADD COLUMN drop     smallint NOT NULL DEFAULT 0 CHECK (drop BETWEEN 0 AND 6),
    ADD COLUMN ties     text     NOT NULL DEFAULT 'share' CHECK (ties IN ('share', 'countback')),
    ADD COLUMN days_off integer[]; -- since the round before, weekends too; NULL if not recorded
UPDATE rounds SET last_day = puzzles[cardinality(puzzles)] WHERE finished;
ALTER TABLE rounds ADD CONSTRAINT finished_has_a_last_day
    CHECK (finished = (last_day IS NOT NULL) AND last_day >= puzzles[cardinality(puzzles)]);

-- The strokes left out: a card is ranked by total - dropped.
ALTER TABLE cards ADD COLUMN dropped smallint NOT NULL DEFAULT 0 CHECK (dropped >= 0);

-- core/golf/away.h explains the columns.
CREATE TABLE leaves (
    team      slack_id NOT NULL,
    channel   slack_id NOT NULL,
    player    slack_id NOT NULL,
    position  integer  NOT NULL,
    first_day integer  NOT NULL,
    last_day  integer  NOT NULL CHECK (last_day >= first_day),
    seen      integer  NOT NULL,
    back_day  integer,
    back_seen integer  CHECK ((back_day IS NULL) = (back_seen IS NULL)),
    PRIMARY KEY (team, channel, player, position),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);

-- Who has been told that a share on a day off counts only for statistics.
CREATE TABLE day_off_notes (
    team    slack_id NOT NULL,
    channel slack_id NOT NULL,
    player  slack_id NOT NULL,
    PRIMARY KEY (team, channel, player),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);
