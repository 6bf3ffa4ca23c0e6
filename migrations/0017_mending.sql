-- incompatible: announced results can be recounted, and it would count disqualified scores

ALTER TABLE channels
    ADD late_since   integer   NOT NULL DEFAULT 0,    -- the day on which `late` was last turned on
    ADD recount_days integer[] NOT NULL DEFAULT '{}'; -- announced holes whose cards are out of date

-- A recount also gives Cups to the rounds that were announced before there were any.
UPDATE channels c SET due_at = 0, recount_days = ARRAY (
    SELECT puzzles[1] FROM rounds
    WHERE team = c.team AND channel = c.channel AND announced AND number <= backlog ORDER BY number)
WHERE backlog > 0;
ALTER TABLE channels DROP backlog;

ALTER TABLE rounds
    ADD announced_at  instant,                        -- NULL if it was not recorded
    ADD amended       boolean NOT NULL DEFAULT false, -- a recount has changed a card
    -- Under an earlier rule, the Cup left it out even for a player who was away and played.
    ADD excuses_cards boolean NOT NULL DEFAULT false;
UPDATE rounds SET excuses_cards = true WHERE announced;
CREATE INDEX rounds_announced ON rounds (team, channel, last_day) WHERE announced;

ALTER TABLE cups ADD amended boolean NOT NULL DEFAULT false;

CREATE TABLE disqualifications (
    team      slack_id NOT NULL,
    channel   slack_id NOT NULL,
    player    slack_id NOT NULL,
    first_day integer  NOT NULL,
    last_day  integer  NOT NULL CHECK (last_day >= first_day), -- 2147483647 if it has no end
    PRIMARY KEY (team, player, channel, first_day),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE INDEX disqualifications_of_channel ON disqualifications (team, channel);

-- One message can hold two days' scores. `disqualified` follows from the table above.
ALTER TABLE shares
    DROP CONSTRAINT shares_pkey,
    ADD PRIMARY KEY (team, channel, ts, sent_at, puzzle),
    ADD guessed      boolean NOT NULL DEFAULT false, -- from an edited message, as if first sent
    ADD disqualified boolean NOT NULL DEFAULT false;
DROP INDEX one_submission_a_day;
CREATE UNIQUE INDEX one_submission_a_day ON shares (team, channel, puzzle, player)
    INCLUDE (score, hard, disqualified) WHERE outcome IN ('played', 'late', 'imported');

-- Adds the rows of `changed` to the totals, or with the argument -1 takes them off.
CREATE OR REPLACE FUNCTION total_scores() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    direction constant integer := TG_ARGV[0];
BEGIN
    INSERT INTO score_totals AS t
    SELECT team, channel, puzzle / 32, player, direction * count(*), direction * sum(score)
    FROM changed WHERE outcome IN ('played', 'late', 'imported') AND NOT disqualified
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
    ON CONFLICT (team, channel, span, player) DO UPDATE
    SET games = t.games + excluded.games, strokes = t.strokes + excluded.strokes;
    IF TG_OP <> 'INSERT' THEN
        DELETE FROM score_totals WHERE games = 0 AND (team, channel, span, player) IN
            (SELECT team, channel, puzzle / 32, player FROM changed);
    END IF;
    RETURN NULL;
END $$;

DROP FUNCTION total_new_scores CASCADE;
CREATE TRIGGER total_inserted AFTER INSERT ON shares REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION total_scores('1');
