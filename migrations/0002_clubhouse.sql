-- The commands that look at a channel's game.

-- Recent presses of "Show to channel", so that a request that comes twice posts once.
CREATE TABLE showings (
    team       slack_id NOT NULL,
    channel    slack_id NOT NULL,
    pressed_at instant  NOT NULL,
    PRIMARY KEY (team, channel, pressed_at),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);

-- For `early on`, which takes these in. No other share has an entry.
CREATE INDEX shares_refused_early ON shares (team, channel, puzzle) WHERE outcome = 'early';

-- Submissions added up in spans of 32 days, so that a leaderboard over years reads a thirtieth of
-- the rows. Only the triggers below write here. They also follow a channel that moves or goes,
-- which a cascading key would do a second time.
CREATE TABLE score_totals (
    team    slack_id NOT NULL,
    channel slack_id NOT NULL,
    span    integer  NOT NULL,               -- puzzle / 32, as in db/records.c
    player  slack_id NOT NULL,
    games   integer  NOT NULL,
    strokes integer  NOT NULL,
    PRIMARY KEY (team, channel, span, player)
) WITH (fillfactor = 80);

INSERT INTO score_totals
SELECT team, channel, puzzle / 32, player, count(*), sum(score) FROM shares
WHERE outcome IN ('played', 'late', 'imported') GROUP BY 1, 2, 3, 4;

-- Adds the rows of `changed` to the totals, or with the argument -1 takes them off.
CREATE FUNCTION total_scores() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    direction constant integer := TG_ARGV[0];
    emptied score_totals;
BEGIN
    FOR emptied IN
        WITH written AS (
            INSERT INTO score_totals AS t
            SELECT team, channel, puzzle / 32, player, direction * count(*), direction * sum(score)
            FROM changed WHERE outcome IN ('played', 'late', 'imported')
            GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
            ON CONFLICT (team, channel, span, player) DO UPDATE
            SET games = t.games + excluded.games, strokes = t.strokes + excluded.strokes
            RETURNING *)
        SELECT * FROM written WHERE games = 0
    LOOP
        DELETE FROM score_totals WHERE team = emptied.team AND channel = emptied.channel
                                   AND span = emptied.span AND player = emptied.player;
    END LOOP;
    RETURN NULL;
END $$;

CREATE TRIGGER total_inserted AFTER INSERT ON shares REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION total_scores('1');
CREATE TRIGGER total_updated_new AFTER UPDATE ON shares REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION total_scores('1');
CREATE TRIGGER total_updated_old AFTER UPDATE ON shares REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION total_scores('-1');
CREATE TRIGGER total_deleted AFTER DELETE ON shares REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION total_scores('-1');
