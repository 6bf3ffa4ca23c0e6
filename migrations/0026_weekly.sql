-- Matches and teams. `team` is a workspace, so players' teams are squads. A `first_day` is a Monday.

ALTER TABLE channels
    ADD match_play  boolean NOT NULL DEFAULT false, -- the setting `matches`
    ADD squad_play  boolean NOT NULL DEFAULT false, -- the setting `teams`
    ADD next_draw   integer NOT NULL DEFAULT 0,     -- the first Monday that has had no draw
    ADD week_posted integer NOT NULL DEFAULT -1;    -- the last Monday dealt with; -1 if none is owed

-- Only the draw: who won follows from the scores.
CREATE TABLE matches (
    team      slack_id  NOT NULL,
    channel   slack_id  NOT NULL,
    first_day integer   NOT NULL,
    player    slack_id  NOT NULL,
    opponent  slack_id,                           -- NULL for a bye
    strokes   integer[] NOT NULL DEFAULT '{0,0}', -- that each receives
    away      integer[] NOT NULL DEFAULT '{0,0}', -- for each, a bit a day, Monday's lowest
    PRIMARY KEY (team, channel, first_day, player),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE,
    CONSTRAINT of_two_players CHECK (cardinality(strokes) = 2 AND cardinality(away) = 2)
);
-- The conditions keep these from a statement that names no player, as with cards_of_player.
CREATE INDEX matches_of_player ON matches (team, player, channel, first_day)
    WHERE player IS NOT NULL;
CREATE INDEX matches_of_opponent ON matches (team, opponent, channel, first_day)
    WHERE opponent IS NOT NULL;

-- Those who typed `matches out`.
CREATE TABLE match_opt_outs (
    team    slack_id NOT NULL,
    channel slack_id NOT NULL,
    player  slack_id NOT NULL,
    PRIMARY KEY (team, player, channel),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);

-- Each holds until the next.
CREATE TABLE lineups (
    team      slack_id NOT NULL,
    channel   slack_id NOT NULL,
    first_day integer  NOT NULL,
    playing   boolean  NOT NULL,
    squads    text[]   NOT NULL CHECK (cardinality(squads) <= 12),
    PRIMARY KEY (team, channel, first_day),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);

CREATE TABLE squad_members (
    team      slack_id NOT NULL,
    channel   slack_id NOT NULL,
    first_day integer  NOT NULL,
    player    slack_id NOT NULL,
    squad     smallint NOT NULL CHECK (squad BETWEEN 0 AND 11), -- of its lineup's, from 0
    PRIMARY KEY (team, channel, first_day, player),
    FOREIGN KEY (team, channel, first_day) REFERENCES lineups ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE INDEX squad_members_of_player ON squad_members (team, player, channel)
    WHERE player IS NOT NULL;

-- The champions of each finished quarter, so that listing them reads no scores. A recount mends it.
CREATE TABLE quarters (
    team     slack_id NOT NULL,
    channel  slack_id NOT NULL,
    last_day integer  NOT NULL, -- of the calendar quarter
    players  text[]   NOT NULL,
    squads   text[]   NOT NULL,
    PRIMARY KEY (team, channel, last_day),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);
