-- Side games on their own clocks, and leaderboards that need not read every score.

-- The last puzzle of LinkedIn's that a morning has covered.
ALTER TABLE channels ADD COLUMN linkedin_morning integer NOT NULL DEFAULT -1;

ALTER TABLE side_scores
    DROP CONSTRAINT side_scores_score_check,                -- a lost Waffle is -1
    ADD COLUMN withdrawn boolean NOT NULL DEFAULT false;    -- by its player: no better share counts

CREATE INDEX side_scores_in_order ON side_scores (team, channel, game, day, score)
    INCLUDE (player) WHERE NOT struck;

-- Each player's scores by year. Low scores are counted apart, since a game's best possible one
-- always wins its day, and may do so for half of the channel. Only the triggers below write here.
CREATE TABLE side_totals (
    team    slack_id NOT NULL,
    channel slack_id NOT NULL,
    game    text     COLLATE "C" NOT NULL,
    year    integer  NOT NULL,
    player  slack_id NOT NULL,
    score   integer  NOT NULL, -- or 9, for that and all above
    games   integer  NOT NULL,
    total   integer  NOT NULL,
    PRIMARY KEY (team, channel, game, year, player, score)
) WITH (fillfactor = 80);

CREATE FUNCTION year_of(day integer) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN date_part('year', DATE '2021-06-19' + day);

INSERT INTO side_totals
SELECT team, channel, game, year_of(day), player, least(score, 9), count(*), sum(score)
FROM side_scores WHERE NOT struck GROUP BY 1, 2, 3, 4, 5, 6;

-- Adds the rows of `changed` to the totals, or with the argument -1 takes them off.
CREATE FUNCTION total_side_scores() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    direction constant integer := TG_ARGV[0];
BEGIN
    INSERT INTO side_totals AS t
    SELECT team, channel, game, year_of(day), player, least(score, 9),
           direction * count(*), direction * sum(score)
    FROM changed WHERE NOT struck GROUP BY 1, 2, 3, 4, 5, 6
    ON CONFLICT (team, channel, game, year, player, score) DO UPDATE
    SET games = t.games + excluded.games, total = t.total + excluded.total;
    IF direction < 0 THEN
        -- Key by key: a join may be planned as a walk through every channel's totals.
        DELETE FROM side_totals WHERE ctid = ANY (ARRAY(
            SELECT t.ctid FROM (SELECT DISTINCT team, channel, game, year_of(day), player
                                FROM changed) c,
            LATERAL (SELECT ctid FROM side_totals WHERE games = 0
                     AND (team, channel, game, year, player)
                         = (c.team, c.channel, c.game, c.year_of, c.player) OFFSET 0) t));
    END IF;
    RETURN NULL;
END $$;

-- They fire in order of name, so an update adds before it takes off.
CREATE TRIGGER total_inserted AFTER INSERT ON side_scores REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION total_side_scores('1');
CREATE TRIGGER total_updated_new AFTER UPDATE ON side_scores REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION total_side_scores('1');
CREATE TRIGGER total_updated_old AFTER UPDATE ON side_scores REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION total_side_scores('-1');
CREATE TRIGGER total_deleted AFTER DELETE ON side_scores REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION total_side_scores('-1');
