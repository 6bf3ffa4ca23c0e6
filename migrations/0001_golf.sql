-- Golf, and the outbox.
--
-- A day is a puzzle number. An `instant` is game time in microseconds since 1970, which holds a
-- Slack ts exactly. Columns of type timestamptz follow the database's own clock.

CREATE DOMAIN slack_id AS text COLLATE "C" CHECK (octet_length(VALUE) BETWEEN 1 AND 31);
CREATE DOMAIN instant AS bigint CHECK (VALUE >= 0);

CREATE FUNCTION wall_clock(at bigint, zone text) RETURNS timestamp
    LANGUAGE sql IMMUTABLE
    RETURN to_timestamp(at / 1000000) AT TIME ZONE zone;

CREATE FUNCTION puzzle_of(clock timestamp) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN clock::date - DATE '2021-06-19';

-- The first instant at which the zone's clocks show this time or later. Where clocks change, a
-- time comes twice or never, and AT TIME ZONE alone answers up to an hour late.
CREATE FUNCTION first_instant(day integer, minute integer, zone text) RETURNS bigint
    LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT extract(epoch FROM min(candidate))::bigint * 1000000
    FROM (SELECT DATE '2021-06-19' + day + make_interval(mins => minute)) AS wanted (clock),
         unnest(ARRAY[0, 30, 60]) AS back,
         LATERAL (SELECT (clock AT TIME ZONE zone) - make_interval(mins => back)) AS c (candidate)
    WHERE candidate AT TIME ZONE zone >= clock;
END;

-- Locking a channel's row is what makes changes to its game take turns.
CREATE TABLE channels (
    team              slack_id NOT NULL,
    channel           slack_id NOT NULL,

    organiser         slack_id,                        -- who invited the bot
    introduced        boolean  NOT NULL DEFAULT false,
    -- Why the bot cannot post here, and the time of the newest event that told us.
    absence           text     CHECK (absence IN ('removed', 'token')),
    presence_at       instant  NOT NULL DEFAULT 0,

    morning           smallint NOT NULL DEFAULT 480 CHECK (morning BETWEEN 0 AND 1439),
    replies           text     NOT NULL DEFAULT 'channel'
                               CHECK (replies IN ('channel', 'thread', 'reaction')),
    early             boolean  NOT NULL DEFAULT false,

    joined_day        integer  NOT NULL,               -- earlier days in history make no rounds
    active_day        integer  NOT NULL,               -- the last with a share or an invitation
    announced_rounds  integer  NOT NULL DEFAULT 0 CHECK (announced_rounds >= 0),
    announced_through integer  NOT NULL DEFAULT -1,    -- the last hole of the last of them
    played_days       integer[] NOT NULL DEFAULT '{}', -- the later days with a 'played' share
    standings_day     integer  NOT NULL DEFAULT -1,    -- the last with a standings post

    checked_until     instant  NOT NULL,               -- history has been read up to here
    check_day         integer  NOT NULL,               -- the last on which a check was queued
    checking          boolean  NOT NULL DEFAULT false, -- that check has not ended
    waiting_since     instant,                         -- a morning post has waited for it since
    due_at            instant  DEFAULT 0,              -- the tick has work here from then on

    PRIMARY KEY (team, channel)
) WITH (fillfactor = 80);
CREATE INDEX channels_due ON channels (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX channels_without_token ON channels (team) WHERE absence = 'token';

-- Slack can give a channel a new id; events for the old one may still be on their way.
CREATE TABLE channel_moves (
    team        slack_id NOT NULL,
    old_channel slack_id NOT NULL,
    channel     slack_id NOT NULL,
    PRIMARY KEY (team, old_channel)
);

-- The dated settings. A channel has at least one row, and each row is complete in itself.
CREATE TABLE formats (
    team         slack_id NOT NULL,
    channel      slack_id NOT NULL,
    position     integer  NOT NULL,          -- the order in which they were chosen
    since        instant  NOT NULL,
    first_puzzle integer  NOT NULL,          -- governs rounds that open on this day or later
    timezone     text     NOT NULL CHECK (timezone = 'UTC' OR timezone LIKE '_%/_%'),
    holes        smallint NOT NULL CHECK (holes BETWEEN 1 AND 18),
    weekends     boolean  NOT NULL,
    PRIMARY KEY (team, channel, position),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);

-- The first three are submissions; core/verdict.h explains each.
CREATE TYPE share_outcome AS ENUM (
    'played', 'late', 'imported', 'voided', 'second', 'early', 'wrong_day', 'archive', 'bad_grid');

-- Every version of every share, refusals too, so that seeing one again changes nothing.
CREATE TABLE shares (
    team      slack_id      NOT NULL,
    channel   slack_id      NOT NULL,
    player    slack_id      NOT NULL,
    ts        instant       NOT NULL,
    sent_at   instant       NOT NULL,        -- ts, or the time of the edit
    puzzle    integer       NOT NULL CHECK (puzzle >= 0),
    outcome   share_outcome NOT NULL,
    score     smallint      NOT NULL CHECK (score BETWEEN 1 AND 7),
    hard      boolean       NOT NULL,
    answered  boolean       NOT NULL,        -- its reply or note has been queued
    voided_at instant,
    PRIMARY KEY (team, channel, ts, sent_at),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE,
    CONSTRAINT sent_after_ts CHECK (sent_at >= ts),
    CONSTRAINT void_is_dated CHECK ((outcome = 'voided') = (voided_at IS NOT NULL))
);
CREATE UNIQUE INDEX one_submission_a_day ON shares (team, channel, puzzle, player)
    INCLUDE (score, hard) WHERE outcome IN ('played', 'late', 'imported');
CREATE INDEX shares_of_player ON shares (team, player, channel, puzzle);

-- The tally as of the last tick: closed holes only. Announced rounds are never rewritten.
CREATE TABLE rounds (
    team      slack_id  NOT NULL,
    channel   slack_id  NOT NULL,
    number    integer   NOT NULL CHECK (number > 0),
    puzzles   integer[] NOT NULL CHECK (cardinality(puzzles) BETWEEN 1 AND 18),
    finished  boolean   NOT NULL,
    announced boolean   NOT NULL,
    PRIMARY KEY (team, channel, number),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE,
    CONSTRAINT announced_is_finished CHECK (finished OR NOT announced)
);

CREATE FUNCTION sum_of(scores smallint[]) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    RETURN (SELECT coalesce(sum(score), 0) FROM unnest(scores) AS score);

CREATE TABLE cards (
    team    slack_id   NOT NULL,
    channel slack_id   NOT NULL,
    number  integer    NOT NULL,
    player  slack_id   NOT NULL,
    scores  smallint[] NOT NULL CHECK (scores <@ '{1,2,3,4,5,6,7}'),
    total   smallint   NOT NULL,
    won     boolean    NOT NULL,
    PRIMARY KEY (team, channel, number, player),
    FOREIGN KEY (team, channel, number) REFERENCES rounds ON UPDATE CASCADE ON DELETE CASCADE,
    CONSTRAINT total_is_the_sum CHECK (total > 0 AND total = sum_of(scores))
);
CREATE INDEX cards_won ON cards (team, channel, number) INCLUDE (player) WHERE won;

-- What Slack last told us about a player.
CREATE TABLE people (
    team        slack_id NOT NULL,
    player      slack_id NOT NULL,
    name        text     CHECK (name <> ''),
    timezone    text,                        -- Slack's word, unchecked
    deactivated boolean  NOT NULL DEFAULT false,
    asked_at    instant  NOT NULL,           -- when a look-up was last queued
    PRIMARY KEY (team, player)
);

CREATE FUNCTION erasure_digest(team text, player text) RETURNS bytea
    LANGUAGE sql STABLE
    RETURN sha256(convert_to(team || ':' || player, 'UTF8'));

-- People who asked to be forgotten. What they sent before then is never taken in again.
CREATE TABLE erasures (
    team      slack_id NOT NULL,
    digest    bytea    NOT NULL CHECK (octet_length(digest) = 32),
    erased_at instant  NOT NULL,
    PRIMARY KEY (team, digest)
);

-- Work for Slack. The jobs of a lane run one at a time, in order; a finished job is deleted.
CREATE TABLE outbox (
    team      text COLLATE "C" NOT NULL,
    channel   text COLLATE "C" NOT NULL,     -- '' for work that concerns no channel
    lane      text COLLATE "C" NOT NULL,
    id        bigint  GENERATED ALWAYS AS IDENTITY,
    kind      text    NOT NULL,
    payload   json    NOT NULL,
    queued_at instant NOT NULL,
    PRIMARY KEY (team, channel, lane, id)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000,
        vacuum_truncate = false);

-- One row for each lane that has jobs. The counts are about its first job.
CREATE TABLE lanes (
    team     text COLLATE "C" NOT NULL,
    channel  text COLLATE "C" NOT NULL,
    lane     text COLLATE "C" NOT NULL,
    queue    smallint    NOT NULL,           -- which workers serve it
    ready_at timestamptz NOT NULL,           -- the end of a wait, or of the lease
    lease    bigint,
    in_doubt boolean     NOT NULL DEFAULT false, -- a call may have taken effect
    failures smallint    NOT NULL DEFAULT 0,     -- since the last call that went well
    doubts   smallint    NOT NULL DEFAULT 0,     -- sends that ended in doubt
    PRIMARY KEY (team, channel, lane)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000,
        vacuum_truncate = false);
CREATE INDEX lanes_ready ON lanes (queue, ready_at);

-- Methods that Slack told a workspace to leave alone for a while.
CREATE TABLE pauses (
    team   text COLLATE "C" NOT NULL,
    method text             NOT NULL,
    until  timestamptz      NOT NULL,
    PRIMARY KEY (team, method)
);

-- Results that found the bot gone from their channel. They are posted when it is back.
CREATE TABLE held_posts (
    team    slack_id NOT NULL,
    channel slack_id NOT NULL,
    id      bigint   NOT NULL,
    payload json     NOT NULL,
    PRIMARY KEY (team, channel, id),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);

CREATE TABLE last_tick (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    at       instant NOT NULL
);
