-- 0.1.0 queued a result without the facts from which it can be written again, and did not record
-- whom a message shows by name. An erasure needs both. A restore calls convert_release_posts() too.

-- A result may show a name that someone had earlier, so it concerns all who have a card. Any other
-- message concerns those of its channel whose name is among its words.
CREATE FUNCTION people_shown_in(their_team text, their_channel text, payload jsonb) RETURNS jsonb
    LANGUAGE sql
AS $$
    WITH said AS MATERIALIZED (
        SELECT concat_ws(E'\n', words,
                         replace(replace(replace(words, '&lt;', '<'), '&gt;', '>'), '&amp;', '&'))
                   AS words
        FROM (SELECT string_agg(part #>> '{}', E'\n') AS words
              FROM jsonb_path_query(payload, '$.**.text ? (@.type() == "string")') part) parts)
    SELECT jsonb_agg(player ORDER BY player) FROM (
        SELECT player FROM cards
        WHERE team = their_team AND channel = their_channel AND payload ? 'sequel'
        UNION
        SELECT player FROM people, said WHERE team = their_team AND CASE
            WHEN name IS NULL OR strpos(words, name) = 0 THEN false
            WHEN words !~ ('(^|[^A-Za-z0-9])'
                           || regexp_replace(name, '[][\\^$.|?*+(){}]', '\\\&', 'g')
                           || '($|[^A-Za-z0-9])') THEN false
            ELSE their_channel = '' OR EXISTS (SELECT FROM rows_of_person(their_team, player) own
                                               WHERE own.channel = their_channel) END) shown
$$;

-- NULL if the payload needs no change. A reply has no names, and must not be lost to someone who is
-- called "birdie".
CREATE FUNCTION converted_release_post(team text, channel text, stored json) RETURNS json
    LANGUAGE plpgsql
AS $$
DECLARE
    payload jsonb := stored;
    message jsonb := coalesce(payload #> '{pages,0}', payload -> 'args');
    people jsonb;
BEGIN
    IF message ->> 'text' IS NULL OR message ? 'concerns'
       OR message #>> '{metadata,event_type}' = 'hole_scored' THEN
        RETURN NULL;
    END IF;
    people := people_shown_in(team, channel, payload);
    IF payload ? 'sequel' THEN
        payload := jsonb_build_object('facts', payload -> 'sequel') || payload;
    ELSIF people IS NULL THEN
        RETURN NULL;
    END IF;
    people := jsonb_build_object('concerns', coalesce(people, '[]'));
    IF payload #> '{pages,0}' IS NULL THEN
        RETURN jsonb_set(payload, '{args}', message || people);
    END IF;
    RETURN jsonb_set(payload, '{pages}', (
        SELECT jsonb_agg(page || people ORDER BY n)
        FROM jsonb_array_elements(payload -> 'pages') WITH ORDINALITY pages (page, n)));
END
$$;

-- A restore converts only the rows that it wrote, and so locks no live job.
CREATE FUNCTION convert_release_posts(only_new boolean) RETURNS void
    LANGUAGE sql
AS $$
    UPDATE outbox SET payload = converted_release_post(team, channel, payload)
    WHERE (NOT only_new OR xmin = pg_current_xact_id()::xid)
      AND converted_release_post(team, channel, payload) IS NOT NULL;
    UPDATE held_posts SET payload = converted_release_post(team, channel, payload)
    WHERE (NOT only_new OR xmin = pg_current_xact_id()::xid)
      AND converted_release_post(team, channel, payload) IS NOT NULL;
$$;

SELECT convert_release_posts(false);
