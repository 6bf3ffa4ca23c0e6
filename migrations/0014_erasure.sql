-- Erasure that holds, and costs what the person's own rows cost.

-- Someone who had a score when they were erased gets no second try: these days are their next.
ALTER TABLE erasures ADD COLUMN first_puzzle   integer NOT NULL DEFAULT 0,
                     ADD COLUMN first_side_day integer NOT NULL DEFAULT 0;

-- Players who have left a channel, and may no longer see its game.
CREATE TABLE departures (
    team    slack_id NOT NULL,
    channel slack_id NOT NULL,
    player  slack_id NOT NULL,
    at      instant  NOT NULL,
    PRIMARY KEY (team, player, channel),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);

CREATE INDEX channels_of_organiser ON channels (team, organiser) WHERE organiser IS NOT NULL;
CREATE INDEX leaves_of_player ON leaves (team, player, channel);
CREATE INDEX day_off_notes_of_player ON day_off_notes (team, player, channel);

-- Where people are named: each of our columns for a person that an index leads to from the team.
CREATE FUNCTION person_columns() RETURNS TABLE (name regclass, person name, channel text)
    LANGUAGE sql STABLE
AS $$
    SELECT DISTINCT t.name, a.attname,
           CASE WHEN EXISTS (SELECT FROM pg_attribute WHERE attrelid = t.name AND attname = 'channel')
                THEN 'channel' ELSE 'NULL' END
    FROM workspace_tables() t JOIN pg_index i ON i.indrelid = t.name
         JOIN pg_attribute a ON a.attrelid = t.name AND a.attnum = i.indkey[1]
    WHERE a.attname IN ('player', 'organiser')
$$;

CREATE FUNCTION rows_of_person(their_team text, their_id text)
    RETURNS TABLE (source text, channel text, amount bigint)
    LANGUAGE plpgsql
AS $$
DECLARE
    place record;
BEGIN
    FOR place IN SELECT * FROM person_columns() LOOP
        RETURN QUERY EXECUTE format(
            'SELECT %1$L::text, %3$s::text COLLATE "default", count(*) FROM %1$s'
            ' WHERE team = $1 AND %2$I = $2 GROUP BY 2', place.name, place.person, place.channel)
            USING their_team, their_id;
    END LOOP;
END
$$;

-- For a restore: each table in which someone is named whose erasure this transaction has not
-- written, and whether it wrote those rows.
CREATE FUNCTION rows_of_the_forgotten()
    RETURNS TABLE (team slack_id, player slack_id, erased_at instant, source text, restored boolean)
    LANGUAGE plpgsql
AS $$
DECLARE
    place record;
BEGIN
    FOR place IN SELECT * FROM person_columns() LOOP
        RETURN QUERY EXECUTE format(
            'SELECT team, player, erased_at, %1$L::text, restored'
            ' FROM (SELECT DISTINCT team, %2$I AS player, xmin = $1 AS restored FROM %1$s'
            '  WHERE team IN (SELECT team FROM erasures WHERE NOT xmin = $1)) p'
            ' JOIN erasures e USING (team)'
            ' WHERE digest = erasure_digest(team, player) AND NOT e.xmin = $1',
            place.name, place.person)
            USING pg_current_xact_id()::xid;
    END LOOP;
END
$$;

-- An erasure holds this advisory lock alone. Whoever may store a share of that person's shares it.
CREATE FUNCTION erasure_lock(team text, player text) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    RETURN hashtextextended(team || ':' || player, 0);

-- Never waits: during an erasure, all that the person has sent counts as sent before it. Being
-- volatile, it also sees an erasure that committed after the calling statement began.
CREATE FUNCTION last_erasure(their_team text, their_id text, OUT erased_at bigint,
                             OUT first_puzzle integer, OUT first_side_day integer)
    LANGUAGE plpgsql VOLATILE
AS $$
BEGIN
    IF NOT pg_try_advisory_xact_lock_shared(erasure_lock(their_team, their_id)) THEN
        erased_at := 9223372036854775807;
    ELSIF EXISTS (SELECT FROM erasures WHERE team = their_team) THEN
        SELECT e.erased_at, e.first_puzzle, e.first_side_day
        INTO erased_at, first_puzzle, first_side_day FROM erasures e
        WHERE team = their_team AND digest = erasure_digest(their_team, their_id);
    END IF;
END
$$;
