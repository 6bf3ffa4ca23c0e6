-- Adding shares empties no total, so the statement that every share pays for need not look for one.
CREATE FUNCTION total_new_scores() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO score_totals AS t
    SELECT team, channel, puzzle / 32, player, count(*), sum(score)
    FROM changed WHERE outcome IN ('played', 'late', 'imported') GROUP BY 1, 2, 3, 4
    ON CONFLICT (team, channel, span, player) DO UPDATE
    SET games = t.games + excluded.games, strokes = t.strokes + excluded.strokes;
    RETURN NULL;
END $$;

DROP TRIGGER total_inserted ON shares;
CREATE TRIGGER total_inserted AFTER INSERT ON shares REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION total_new_scores();
