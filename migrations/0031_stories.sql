-- Stories take the place of the channel's streak.
ALTER TABLE channels
    DROP streak,
    ADD stories_told  integer[] NOT NULL DEFAULT '{}', -- kind * 1,000,000 + its latest day
    ADD year_reviewed integer   NOT NULL DEFAULT 0;

-- A span's scores as 32 digits, one for each day, and 0 where there is none. As a number it can be
-- added to and taken from like the other totals. Years of scores are then few enough rows to read.
ALTER TABLE score_totals ADD digits numeric NOT NULL DEFAULT 0;

CREATE FUNCTION score_as_digits(puzzle integer, score smallint) RETURNS numeric
    LANGUAGE sql IMMUTABLE
    RETURN rpad(score::text, 32 - puzzle % 32, '0')::numeric;

UPDATE score_totals t SET digits = s.digits
FROM (SELECT team, channel, puzzle / 32 AS span, player, sum(score_as_digits(puzzle, score)) AS digits
      FROM shares WHERE outcome IN ('played', 'late', 'imported') AND NOT disqualified
      GROUP BY 1, 2, 3, 4) s
WHERE (t.team, t.channel, t.span, t.player) = (s.team, s.channel, s.span, s.player);

CREATE OR REPLACE FUNCTION total_scores() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    direction constant integer := TG_ARGV[0];
BEGIN
    INSERT INTO score_totals AS t
    SELECT team, channel, puzzle / 32, player, direction * count(*), direction * sum(score),
           direction * sum(score_as_digits(puzzle, score))
    FROM changed WHERE outcome IN ('played', 'late', 'imported') AND NOT disqualified
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
    ON CONFLICT (team, channel, span, player) DO UPDATE
    SET games = t.games + excluded.games, strokes = t.strokes + excluded.strokes,
        digits = t.digits + excluded.digits;
    IF TG_OP <> 'INSERT' THEN
        -- Key by key: a join may be planned as a walk through every channel's totals.
        DELETE FROM score_totals WHERE ctid = ANY (ARRAY(
            SELECT t.ctid FROM (SELECT DISTINCT team, channel, puzzle / 32 AS span, player
                                FROM changed) c,
            LATERAL (SELECT ctid FROM score_totals WHERE games = 0
                     AND (team, channel, span, player)
                         = (c.team, c.channel, c.span, c.player) OFFSET 0) t));
    END IF;
    RETURN NULL;
END $$;
