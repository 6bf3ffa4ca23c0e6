-- Written by make_dump.py.
-- migration 0001_golf.sql e862bdd95f073aa88400823ac0fb978fee71add83ee6ff03a230b907add0b824
-- migration 0002_clubhouse.sql e9c4759e83fe24869e0a723a3911458c994667e7969541a0043209636a3cd33f
-- migration 0004_reminders.sql c22659391a51fbaaaaeb64fc30e0e7d205ac3cac219290981ccec5167a141542
-- migration 0005_rooms.sql 57a224a9e981c16a4a74cc3e6a989d96d1a7ea08beed2e720660ad6499781ecc
-- migration 0006_installations.sql d4ab403099cc88dbf05915afb4d1c17f295da17405de571bc13cf753d863ef1f
-- migration 0007_fair_rounds.sql f3e98c94e32d7d1988f007a3928525a0153c5afec688473b2342fb38df71dfb8
-- migration 0008_rulings.sql 8fbf54c29f7abe1e79c7a246223bab4c3e32c9f26e5875644b8c1ba85bee8118
-- migration 0009_reading.sql 69e774a6eb9508d1788a9da58770f8b173f5e36e035c80fa81077ae42e9ce267
-- migration 0010_cup.sql a0f46711ad12b4ecd250d57dc92742ddce3726fb08c72323fc1720c54a5eb4c1
-- migration 0011_side_games.sql 0ed165d3a3880c10fd858ae0d686248261bde36766e7d1620fae8bbcdf3dc6ac
-- migration 0012_outbox.sql 877e4b2d3558090f4abb7322fef4ff1dc25c1a09de7635391dabc3cc22dc3f22
-- migration 0013_totals.sql da98b4736723c4cee11f0f3b1bb6aa805b3aebb94fdad13030f091238ee06836
-- migration 0014_erasure.sql 24a54c62f60cd0fa6dabc1e791b2dedacfb23a52cdbb68cc2c5ad7a6751e44f1
-- migration 0015_storage_problem.sql 5dc544a2a2c34c8d8cb8bcdf9674c9c272537556b1349dcbf66eb8213449854a
-- migration 0016_socket.sql 787e25e9c7021103d4ea4118b6910990bde411693b4f9c0a85c41849dc896e6f
-- migration 0017_mending.sql f445fae3b0fa24fac0af8e60e0711f9e32b1798c234275ce39724e1348c18e3c
-- migration 0018_organisers.sql 0222a3f8cebafa462d2bf267afa09e3ffef6b2db267bdff777e9055fa31cb068
-- migration 0019_release_posts.sql 750e656ac00b181e6ee8900a58478b914156e63372304db7cc515492a7daf89d
-- migration 0021_cards_index.sql 017c8eaa21c654189e560aeaaa3b20a10b7316c8ddf8131c29141106e5ef87ca
-- migration 0024_earlier_rounds.sql c389f18ffdadc536ad0866f5c7c47becef4e8f000a3b5798b455acbb295a0543
-- migration 0025_imported_files.sql b1b232722291dc11db8aa5b3454553e66e9c303e1d560dcade3532a1dd86ce37
-- migration 0026_weekly.sql 3d617e5d7e246859650a760b366a58788d5397da3615318925026e31b5c59375
-- migration 0028_caddie.sql de849e83d7cb5c22c6969c2b8244050136fe8ecf12793352d726bf16f699ce04
-- migration 0029_side_totals.sql 6f199864a5935378baac568564554fba3ea31f655bdbd5c73e34447c3d88070d
-- migration 0030_operations.sql 69e7e1d088661bb108b3bfad6c54f1555eb3365a934fb4d1d22c2589b8475fe7
-- migration 0031_stories.sql e8c283950a6b79bbc2bc87643f9b4fcc457e06553c817cf0602d86addb5de75c
-- migration 0032_links.sql 4571a50e653ac7f5231894bd06a222a9f387c28bb07c067250eb765827a920c8
-- migration 0033_store_failures.sql bf4c57bafc1498b77bd4dab32cbc8b606976ffb9464f04d2b2abf5402dd92198
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE DOMAIN public.instant AS bigint
	CONSTRAINT instant_check CHECK ((VALUE >= 0));
CREATE TYPE public.share_outcome AS ENUM (
    'played',
    'late',
    'imported',
    'voided',
    'second',
    'early',
    'wrong_day',
    'archive',
    'bad_grid',
    'remark'
);
CREATE DOMAIN public.slack_id AS text COLLATE pg_catalog."C"
	CONSTRAINT slack_id_check CHECK (((octet_length(VALUE) >= 1) AND (octet_length(VALUE) <= 31)));
CREATE DOMAIN public.word_run AS text COLLATE pg_catalog."C"
	CONSTRAINT word_run_check CHECK (((VALUE ~ '^[a-z]*$'::text) AND ((octet_length(VALUE) % 5) = 0)));
CREATE FUNCTION public.convert_release_posts(only_new boolean) RETURNS void
    LANGUAGE sql
    AS $$
    UPDATE outbox SET payload = converted_release_post(team, channel, payload)
    WHERE (NOT only_new OR xmin = pg_current_xact_id()::xid)
      AND converted_release_post(team, channel, payload) IS NOT NULL;
    UPDATE held_posts SET payload = converted_release_post(team, channel, payload)
    WHERE (NOT only_new OR xmin = pg_current_xact_id()::xid)
      AND converted_release_post(team, channel, payload) IS NOT NULL;
$$;
CREATE FUNCTION public.converted_release_post(team text, channel text, stored json) RETURNS json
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
CREATE FUNCTION public.erase_workspace_batch(doomed text) RETURNS boolean
    LANGUAGE plpgsql
    AS $_$
DECLARE
    source record;
    keys text;
    deleted bigint;
BEGIN
    FOR source IN SELECT * FROM workspace_tables() WHERE name <> 'erasures'::regclass LOOP
        IF source.name = 'outbox'::regclass AND EXISTS (SELECT FROM outbox WHERE team = doomed) THEN
            PERFORM FROM lanes WHERE team = doomed ORDER BY channel, lane FOR UPDATE;
        END IF;
        SELECT substring(pg_get_constraintdef(oid) FROM '\((.*?)\)') INTO keys
            FROM pg_constraint WHERE conrelid = source.name AND contype = 'p';
        EXECUTE format('DELETE FROM %1$s WHERE ctid = ANY (ARRAY ('
                       ' SELECT ctid FROM %1$s WHERE team = $1 ORDER BY %2$s LIMIT $2 FOR UPDATE))',
                       source.name, coalesce(keys, 'team'))
            USING doomed, source.batch;
        GET DIAGNOSTICS deleted = ROW_COUNT;
        IF deleted > 0 THEN
            RETURN true;
        END IF;
    END LOOP;
    RETURN false;
END
$_$;
CREATE FUNCTION public.erasure_digest(team text, player text) RETURNS bytea
    LANGUAGE sql STABLE
    RETURN sha256(convert_to(((team || ':'::text) || player), 'UTF8'::name));
CREATE FUNCTION public.erasure_lock(team text, player text) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    RETURN hashtextextended(((team || ':'::text) || player), (0)::bigint);
CREATE FUNCTION public.first_instant(day integer, minute integer, zone text) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    BEGIN ATOMIC
 SELECT ((EXTRACT(epoch FROM min(c.candidate)))::bigint * 1000000)
    FROM ( SELECT (('2021-06-19'::date + first_instant.day) + make_interval(mins => first_instant.minute)) AS "?column?") wanted(clock),
     unnest(ARRAY[0, 30, 60]) back(back),
     LATERAL ( SELECT ((wanted.clock AT TIME ZONE first_instant.zone) - make_interval(mins => back.back)) AS "?column?") c(candidate)
   WHERE ((c.candidate AT TIME ZONE first_instant.zone) >= wanted.clock);
END;
CREATE FUNCTION public.guest_id(team text, name text) RETURNS text
    LANGUAGE sql STABLE
    RETURN ('GUEST'::text || upper("left"(encode(public.erasure_digest(team, lower(name)), 'hex'::text), 16)));
CREATE FUNCTION public.last_erasure(their_team text, their_id text, OUT erased_at bigint, OUT first_puzzle integer, OUT first_side_day integer) RETURNS record
    LANGUAGE plpgsql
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
CREATE FUNCTION public.people_shown_in(their_team text, their_channel text, payload jsonb) RETURNS jsonb
    LANGUAGE sql
    AS $_$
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
$_$;
CREATE FUNCTION public.person_columns() RETURNS TABLE(name regclass, person name, channel text)
    LANGUAGE sql STABLE
    AS $$
    SELECT t.name, a.attname,
           CASE WHEN EXISTS (SELECT FROM pg_attribute WHERE attrelid = t.name AND attname = 'channel')
                THEN 'channel' ELSE 'NULL' END
    FROM workspace_tables() t JOIN pg_index i ON i.indrelid = t.name
         JOIN pg_attribute a ON a.attrelid = t.name AND a.attnum = i.indkey[1]
    WHERE a.attname = 'player'
    UNION SELECT 'organisers', 'player', 'channel'
$$;
CREATE FUNCTION public.puzzle_of(clock timestamp without time zone) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN ((clock)::date - '2021-06-19'::date);
CREATE FUNCTION public.review_reminder() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE reminders SET due_at = 0
    WHERE team = NEW.team AND player = NEW.player AND due_at IS NOT NULL;
    RETURN NULL;
END;
$$;
CREATE FUNCTION public.rows_of_person(their_team text, their_id text) RETURNS TABLE(source text, channel text, amount bigint)
    LANGUAGE plpgsql
    AS $_$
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
$_$;
CREATE FUNCTION public.rows_of_the_forgotten() RETURNS TABLE(team public.slack_id, player public.slack_id, erased_at public.instant, source text, restored boolean)
    LANGUAGE plpgsql
    AS $_$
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
$_$;
CREATE FUNCTION public.score_as_digits(puzzle integer, score smallint) RETURNS numeric
    LANGUAGE sql IMMUTABLE
    RETURN (rpad((score)::text, (32 - (puzzle % 32)), '0'::text))::numeric;
CREATE FUNCTION public.storage_problem() RETURNS text
    LANGUAGE plpgsql
    SET work_mem TO '64kB'
    AS $$
DECLARE
    lacking text;
BEGIN
    SELECT format('the role %s lacks %s on the table %s', current_user, privilege, name) INTO lacking
    FROM (SELECT name FROM workspace_tables()
          UNION VALUES ('installations'::regclass), ('spent_states'), ('last_tick')) ours,
         unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) privilege
    WHERE NOT has_table_privilege(name, privilege)
    LIMIT 1;
    PERFORM count(*) FROM generate_series(1, 5000);
    RETURN lacking;
EXCEPTION
    WHEN disk_full THEN RETURN 'the disk is full';
    WHEN configuration_limit_exceeded THEN RETURN lacking; -- temp_file_limit
END
$$;
CREATE FUNCTION public.sum_of(scores smallint[]) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    RETURN (SELECT COALESCE(sum(score.score), (0)::bigint) AS "coalesce" FROM unnest(sum_of.scores) score(score));
CREATE FUNCTION public.total_scores() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION public.total_side_scores() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION public.wall_clock(at bigint, zone text) RETURNS timestamp without time zone
    LANGUAGE sql IMMUTABLE
    RETURN (to_timestamp(((at / 1000000))::double precision) AT TIME ZONE zone);
CREATE FUNCTION public.workspace_tables() RETURNS TABLE(name regclass, batch integer)
    LANGUAGE sql STABLE
    AS $$
    SELECT c.oid::regclass, CASE WHEN is_parent THEN 20 ELSE 5000 END
    FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid,
         LATERAL (SELECT EXISTS (SELECT FROM pg_constraint WHERE confrelid = c.oid)) p (is_parent)
    WHERE a.attname = 'team' AND c.relkind = 'r' AND c.oid <> 'installations'::regclass
      AND (a.atttypid = 'slack_id'::regtype
           OR c.oid IN ('outbox'::regclass, 'lanes'::regclass, 'pauses'::regclass))
    ORDER BY c.relname NOT IN ('shares', 'cards'), c.relname <> 'channels', NOT is_parent,
             c.relname = 'lanes', c.relname
$$;
CREATE FUNCTION public.year_of(day integer) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN date_part('year'::text, ('2021-06-19'::date + day));
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.aliases (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    guest public.slack_id NOT NULL,
    player public.slack_id NOT NULL,
    imported_at public.instant
);
CREATE TABLE public.boards (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    puzzle integer NOT NULL,
    page integer NOT NULL,
    ts text NOT NULL,
    drawn integer NOT NULL
);
CREATE TABLE public.cards (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    number integer NOT NULL,
    player public.slack_id NOT NULL,
    scores smallint[] NOT NULL,
    total smallint NOT NULL,
    won boolean NOT NULL,
    dropped smallint DEFAULT 0 NOT NULL,
    CONSTRAINT cards_dropped_check CHECK ((dropped >= 0)),
    CONSTRAINT cards_scores_check CHECK ((scores <@ '{1,2,3,4,5,6,7}'::smallint[])),
    CONSTRAINT total_is_the_sum CHECK (((total > 0) AND (total = public.sum_of(scores))))
);
CREATE TABLE public.channel_moves (
    team public.slack_id NOT NULL,
    old_channel public.slack_id NOT NULL,
    channel public.slack_id NOT NULL
);
CREATE TABLE public.channels (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    introduced boolean DEFAULT false NOT NULL,
    absence text,
    presence_at public.instant DEFAULT 0 NOT NULL,
    morning smallint DEFAULT 480 NOT NULL,
    replies text DEFAULT 'channel'::text NOT NULL,
    early boolean DEFAULT false NOT NULL,
    joined_day integer NOT NULL,
    active_day integer NOT NULL,
    announced_rounds integer DEFAULT 0 NOT NULL,
    announced_through integer DEFAULT '-1'::integer NOT NULL,
    played_days integer[] DEFAULT '{}'::integer[] NOT NULL,
    standings_day integer DEFAULT '-1'::integer NOT NULL,
    checked_until public.instant NOT NULL,
    check_day integer NOT NULL,
    checking boolean DEFAULT false NOT NULL,
    waiting_since public.instant,
    due_at public.instant DEFAULT 0,
    late boolean DEFAULT false NOT NULL,
    days_off integer[] DEFAULT '{}'::integer[] NOT NULL,
    round_ends integer[] DEFAULT '{}'::integer[] NOT NULL,
    old_mornings integer[] DEFAULT '{}'::integer[] NOT NULL,
    import_missed_early boolean DEFAULT false NOT NULL,
    import_missed_late boolean DEFAULT false NOT NULL,
    begun_rounds integer DEFAULT 0 NOT NULL,
    reply_day integer DEFAULT '-1'::integer NOT NULL,
    reply_count integer DEFAULT 0 NOT NULL,
    board_offered boolean DEFAULT false NOT NULL,
    cup text DEFAULT 'month'::text NOT NULL,
    owed_after integer DEFAULT '-1'::integer NOT NULL,
    games text DEFAULT 'none'::text NOT NULL,
    side_morning integer DEFAULT '-1'::integer NOT NULL,
    late_since integer DEFAULT 0 NOT NULL,
    recount_days integer[] DEFAULT '{}'::integer[] NOT NULL,
    organisers text[] DEFAULT '{}'::text[] NOT NULL,
    earlier_until integer DEFAULT 0 NOT NULL,
    match_play boolean DEFAULT false NOT NULL,
    squad_play boolean DEFAULT false NOT NULL,
    next_draw integer DEFAULT 0 NOT NULL,
    week_posted integer DEFAULT '-1'::integer NOT NULL,
    linkedin_morning integer DEFAULT '-1'::integer NOT NULL,
    stories_told integer[] DEFAULT '{}'::integer[] NOT NULL,
    year_reviewed integer DEFAULT 0 NOT NULL,
    link_key text,
    link_name text,
    CONSTRAINT channels_absence_check CHECK ((absence = ANY (ARRAY['removed'::text, 'token'::text]))),
    CONSTRAINT channels_announced_rounds_check CHECK ((announced_rounds >= 0)),
    CONSTRAINT channels_cup_check CHECK ((cup = ANY (ARRAY['month'::text, 'quarter'::text, 'year'::text, 'off'::text]))),
    CONSTRAINT channels_morning_check CHECK (((morning >= 0) AND (morning <= 1439))),
    CONSTRAINT channels_replies_check CHECK ((replies = ANY (ARRAY['channel'::text, 'thread'::text, 'reaction'::text, 'board'::text])))
)
WITH (fillfactor='80');
CREATE TABLE public.cup_entries (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    last_day integer NOT NULL,
    player public.slack_id NOT NULL,
    form text NOT NULL,
    games integer NOT NULL,
    strokes integer NOT NULL,
    aces integer NOT NULL,
    points integer NOT NULL,
    rounds_due integer NOT NULL,
    won boolean NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE public.cup_terms (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    first_day integer NOT NULL,
    span text NOT NULL,
    CONSTRAINT cup_terms_span_check CHECK ((span = ANY (ARRAY['month'::text, 'quarter'::text, 'year'::text, 'off'::text])))
);
CREATE TABLE public.cups (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    last_day integer NOT NULL,
    first_day integer NOT NULL,
    announced boolean NOT NULL,
    historic boolean NOT NULL,
    rounds integer[] NOT NULL,
    amended boolean DEFAULT false NOT NULL,
    CONSTRAINT cups_check CHECK ((first_day <= last_day))
);
CREATE TABLE public.day_off_notes (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    player public.slack_id NOT NULL
);
CREATE TABLE public.delivery_errors (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    at public.instant NOT NULL,
    kind text NOT NULL,
    method text NOT NULL,
    error text NOT NULL
);
CREATE TABLE public.departures (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    player public.slack_id NOT NULL,
    at public.instant NOT NULL
);
CREATE TABLE public.disqualifications (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    player public.slack_id NOT NULL,
    first_day integer NOT NULL,
    last_day integer NOT NULL,
    CONSTRAINT disqualifications_check CHECK ((last_day >= first_day))
);
CREATE TABLE public.earlier_settings (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    holes smallint NOT NULL,
    weekly boolean NOT NULL,
    weekends boolean NOT NULL,
    drop smallint NOT NULL,
    ties text NOT NULL,
    cup text NOT NULL,
    CONSTRAINT earlier_settings_cup_check CHECK ((cup = ANY (ARRAY['month'::text, 'quarter'::text, 'year'::text, 'off'::text]))),
    CONSTRAINT earlier_settings_drop_check CHECK (((drop >= 0) AND (drop <= 6))),
    CONSTRAINT earlier_settings_holes_check CHECK (((holes >= 1) AND (holes <= 18))),
    CONSTRAINT earlier_settings_ties_check CHECK ((ties = ANY (ARRAY['share'::text, 'countback'::text])))
);
CREATE TABLE public.erasures (
    team public.slack_id NOT NULL,
    digest bytea NOT NULL,
    erased_at public.instant NOT NULL,
    first_puzzle integer DEFAULT 0 NOT NULL,
    first_side_day integer DEFAULT 0 NOT NULL,
    CONSTRAINT erasures_digest_check CHECK ((octet_length(digest) = 32))
);
CREATE TABLE public.formats (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    "position" integer NOT NULL,
    since public.instant NOT NULL,
    first_puzzle integer NOT NULL,
    timezone text NOT NULL,
    holes smallint NOT NULL,
    weekends boolean NOT NULL,
    weekly boolean DEFAULT false NOT NULL,
    drop smallint DEFAULT 0 NOT NULL,
    ties text DEFAULT 'share'::text NOT NULL,
    CONSTRAINT a_week_has_seven_days CHECK (((NOT weekly) OR (holes = 7))),
    CONSTRAINT formats_drop_check CHECK (((drop >= 0) AND (drop <= 6))),
    CONSTRAINT formats_holes_check CHECK (((holes >= 1) AND (holes <= 18))),
    CONSTRAINT formats_ties_check CHECK ((ties = ANY (ARRAY['share'::text, 'countback'::text]))),
    CONSTRAINT formats_timezone_check CHECK (((timezone = 'UTC'::text) OR (timezone ~~ '_%/_%'::text)))
);
CREATE TABLE public.heard_commands (
    digest bytea NOT NULL,
    heard_at public.instant NOT NULL
);
CREATE TABLE public.held_posts (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    id bigint NOT NULL,
    payload json NOT NULL
);
CREATE TABLE public.installations (
    team public.slack_id NOT NULL,
    token bytea,
    installed_at public.instant NOT NULL,
    uninstalled_at public.instant,
    erasing boolean DEFAULT false NOT NULL,
    CONSTRAINT erasing_is_uninstalled CHECK (((token IS NULL) OR (NOT erasing))),
    CONSTRAINT token_while_installed CHECK (((token IS NULL) = (uninstalled_at IS NOT NULL)))
);
CREATE TABLE public.lanes (
    team text NOT NULL COLLATE pg_catalog."C",
    channel text NOT NULL COLLATE pg_catalog."C",
    lane text NOT NULL COLLATE pg_catalog."C",
    queue smallint NOT NULL,
    ready_at timestamp with time zone NOT NULL,
    lease bigint,
    in_doubt boolean DEFAULT false NOT NULL,
    failures smallint DEFAULT 0 NOT NULL,
    doubts smallint DEFAULT 0 NOT NULL,
    sent_at public.instant,
    store_failures smallint DEFAULT 0 NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000', vacuum_truncate='false');
CREATE TABLE public.last_tick (
    only_row boolean DEFAULT true NOT NULL,
    at public.instant NOT NULL,
    CONSTRAINT last_tick_only_row_check CHECK (only_row)
);
CREATE TABLE public.leaves (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    player public.slack_id NOT NULL,
    "position" integer NOT NULL,
    first_day integer NOT NULL,
    last_day integer NOT NULL,
    seen integer NOT NULL,
    back_day integer,
    back_seen integer,
    CONSTRAINT leaves_check CHECK ((last_day >= first_day)),
    CONSTRAINT leaves_check1 CHECK (((back_day IS NULL) = (back_seen IS NULL)))
);
CREATE TABLE public.lineups (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    first_day integer NOT NULL,
    playing boolean NOT NULL,
    squads text[] NOT NULL,
    CONSTRAINT lineups_squads_check CHECK ((cardinality(squads) <= 12))
);
CREATE TABLE public.match_opt_outs (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    player public.slack_id NOT NULL
);
CREATE TABLE public.matches (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    first_day integer NOT NULL,
    player public.slack_id NOT NULL,
    opponent public.slack_id,
    strokes integer[] DEFAULT '{0,0}'::integer[] NOT NULL,
    away integer[] DEFAULT '{0,0}'::integer[] NOT NULL,
    CONSTRAINT of_two_players CHECK (((cardinality(strokes) = 2) AND (cardinality(away) = 2)))
);
CREATE VIEW public.organisers AS
 SELECT channels.team,
    channels.channel,
    (player.player)::public.slack_id AS player,
    channels.xmin
   FROM public.channels,
    LATERAL unnest(channels.organisers) player(player);
CREATE TABLE public.outbox (
    team text NOT NULL COLLATE pg_catalog."C",
    channel text NOT NULL COLLATE pg_catalog."C",
    lane text NOT NULL COLLATE pg_catalog."C",
    id bigint NOT NULL,
    kind text NOT NULL,
    payload json NOT NULL,
    queued_at public.instant NOT NULL,
    yields boolean DEFAULT false NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000', vacuum_truncate='false');
ALTER TABLE public.outbox ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.pauses (
    team text NOT NULL COLLATE pg_catalog."C",
    method text NOT NULL,
    until timestamp with time zone NOT NULL
);
CREATE TABLE public.people (
    team public.slack_id NOT NULL,
    player public.slack_id NOT NULL,
    name text,
    timezone text,
    deactivated boolean DEFAULT false NOT NULL,
    asked_at public.instant NOT NULL,
    full_name text,
    stale boolean DEFAULT false NOT NULL,
    CONSTRAINT people_full_name_check CHECK ((full_name <> ''::text)),
    CONSTRAINT people_name_check CHECK ((name <> ''::text))
);
CREATE TABLE public.quarters (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    last_day integer NOT NULL,
    players text[] NOT NULL,
    squads text[] NOT NULL
);
CREATE TABLE public.reminders (
    team public.slack_id NOT NULL,
    player public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    minute smallint,
    set_at public.instant NOT NULL,
    last_day integer DEFAULT '-1'::integer NOT NULL,
    due_at public.instant,
    CONSTRAINT due_unless_off CHECK (((minute IS NULL) = (due_at IS NULL))),
    CONSTRAINT reminders_minute_check CHECK (((minute >= 0) AND (minute <= 1439)))
);
CREATE TABLE public.room_card_bookings (
    team public.slack_id NOT NULL,
    booked_until public.instant NOT NULL
);
CREATE TABLE public.room_players (
    team public.slack_id NOT NULL,
    room bigint NOT NULL,
    player public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    seat smallint NOT NULL,
    member boolean NOT NULL,
    has_left boolean NOT NULL,
    gave_up boolean NOT NULL,
    guesses public.word_run NOT NULL,
    CONSTRAINT leaver_is_no_member CHECK ((NOT (member AND has_left))),
    CONSTRAINT room_players_guesses_check CHECK ((octet_length((guesses)::text) <= 60)),
    CONSTRAINT room_players_seat_check CHECK (((seat >= 0) AND (seat <= 49)))
)
WITH (fillfactor='70');
CREATE TABLE public.room_wins (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    player public.slack_id NOT NULL,
    wins integer NOT NULL,
    CONSTRAINT room_wins_wins_check CHECK ((wins > 0))
);
CREATE TABLE public.rooms (
    team public.slack_id NOT NULL,
    id bigint NOT NULL,
    channel public.slack_id NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    solo boolean NOT NULL,
    guess_limit smallint NOT NULL,
    hard boolean NOT NULL,
    words public.word_run NOT NULL,
    state text NOT NULL,
    ending text NOT NULL,
    game integer NOT NULL,
    answer public.word_run NOT NULL,
    due_at public.instant NOT NULL,
    card_ts text,
    revision integer DEFAULT 1 NOT NULL,
    drawn integer DEFAULT 0 NOT NULL,
    CONSTRAINT game_has_answer CHECK ((((answer)::text <> ''::text) OR ((state <> 'playing'::text) AND (ending = 'none'::text)))),
    CONSTRAINT only_solo_is_nameless CHECK ((solo = (name = ''::text))),
    CONSTRAINT rooms_answer_check CHECK ((octet_length((answer)::text) <= 5)),
    CONSTRAINT rooms_ending_check CHECK ((ending = ANY (ARRAY['none'::text, 'all_done'::text, 'host'::text, 'deadline'::text]))),
    CONSTRAINT rooms_game_check CHECK ((game > 0)),
    CONSTRAINT rooms_guess_limit_check CHECK (((guess_limit >= 1) AND (guess_limit <= 12))),
    CONSTRAINT rooms_name_check CHECK ((octet_length(name) <= 160)),
    CONSTRAINT rooms_state_check CHECK ((state = ANY (ARRAY['lobby'::text, 'playing'::text, 'finished'::text, 'closed'::text]))),
    CONSTRAINT rooms_words_check CHECK ((octet_length((words)::text) <= 500))
)
WITH (fillfactor='70');
ALTER TABLE public.rooms ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.rooms_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.rounds (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    number integer NOT NULL,
    puzzles integer[] NOT NULL,
    finished boolean NOT NULL,
    announced boolean NOT NULL,
    last_day integer,
    drop smallint DEFAULT 0 NOT NULL,
    ties text DEFAULT 'share'::text NOT NULL,
    days_off integer[],
    announced_at public.instant,
    amended boolean DEFAULT false NOT NULL,
    excuses_cards boolean DEFAULT false NOT NULL,
    CONSTRAINT announced_is_finished CHECK ((finished OR (NOT announced))),
    CONSTRAINT earlier_is_unannounced CHECK (((number > 0) OR (finished AND (NOT announced)))),
    CONSTRAINT finished_has_a_last_day CHECK (((finished = (last_day IS NOT NULL)) AND (last_day >= puzzles[cardinality(puzzles)]))),
    CONSTRAINT rounds_drop_check CHECK (((drop >= 0) AND (drop <= 6))),
    CONSTRAINT rounds_puzzles_check CHECK (((cardinality(puzzles) >= 1) AND (cardinality(puzzles) <= 18))),
    CONSTRAINT rounds_ties_check CHECK ((ties = ANY (ARRAY['share'::text, 'countback'::text])))
);
CREATE TABLE public.schema_migrations (
    version integer NOT NULL,
    name text NOT NULL,
    incompatible text,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.score_totals (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    span integer NOT NULL,
    player public.slack_id NOT NULL,
    games integer NOT NULL,
    strokes integer NOT NULL,
    digits numeric DEFAULT 0 NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE public.shares (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    player public.slack_id NOT NULL,
    ts public.instant NOT NULL,
    sent_at public.instant NOT NULL,
    puzzle integer NOT NULL,
    outcome public.share_outcome NOT NULL,
    score smallint NOT NULL,
    hard boolean NOT NULL,
    answered boolean NOT NULL,
    voided_at public.instant,
    withdrawn boolean DEFAULT false NOT NULL,
    corrected boolean DEFAULT false NOT NULL,
    guessed boolean DEFAULT false NOT NULL,
    disqualified boolean DEFAULT false NOT NULL,
    imported_at public.instant,
    grid text,
    lost_hundredths smallint,
    luck_hundredths smallint,
    CONSTRAINT sent_after_ts CHECK (((sent_at)::bigint >= (ts)::bigint)),
    CONSTRAINT shares_puzzle_check CHECK ((puzzle >= 0)),
    CONSTRAINT shares_score_check CHECK (((score >= 1) AND (score <= 7))),
    CONSTRAINT void_is_dated CHECK (((outcome = 'voided'::public.share_outcome) = (voided_at IS NOT NULL)))
);
CREATE TABLE public.showings (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    pressed_at public.instant NOT NULL
);
CREATE VIEW public.shown_names AS
 SELECT p.team,
    p.player,
        CASE
            WHEN (((p.player)::text ~~ 'ANON%'::text) OR (NOT (EXISTS ( SELECT
               FROM public.people other
              WHERE (((other.team)::text = (p.team)::text) AND (lower(other.name) = lower(p.name)) AND ((other.player)::text <> (p.player)::text))
             OFFSET 0)))) THEN p.name
            WHEN ((lower(p.full_name) <> lower(p.name)) AND (NOT (EXISTS ( SELECT
               FROM public.people other
              WHERE (((other.team)::text = (p.team)::text) AND (lower(other.name) = lower(p.name)) AND ((other.player)::text <> (p.player)::text) AND (other.full_name = p.full_name))
             OFFSET 0)))) THEN (((p.name || ' ('::text) || p.full_name) || ')'::text)
            ELSE (((p.name || ' ('::text) || (p.player)::text) || ')'::text)
        END AS name
   FROM public.people p;
CREATE TABLE public.side_scores (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    day integer NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    player public.slack_id NOT NULL,
    score integer NOT NULL,
    ts public.instant NOT NULL,
    sent_at public.instant NOT NULL,
    voided_at public.instant,
    struck boolean NOT NULL,
    corrected boolean NOT NULL,
    answered boolean NOT NULL,
    imported_at public.instant,
    withdrawn boolean DEFAULT false NOT NULL,
    CONSTRAINT side_scores_day_check CHECK ((day >= 0))
);
CREATE TABLE public.side_totals (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    year integer NOT NULL,
    player public.slack_id NOT NULL,
    score integer NOT NULL,
    games integer NOT NULL,
    total integer NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE public.socket_connections (
    id bigint NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL,
    greeted_at timestamp with time zone,
    strangers integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.socket_report (
    only_row boolean DEFAULT true NOT NULL,
    at public.instant NOT NULL,
    trouble text NOT NULL,
    CONSTRAINT socket_report_only_row_check CHECK (only_row)
);
CREATE TABLE public.spent_states (
    state text NOT NULL COLLATE pg_catalog."C",
    expires_at public.instant NOT NULL
);
CREATE TABLE public.squad_members (
    team public.slack_id NOT NULL,
    channel public.slack_id NOT NULL,
    first_day integer NOT NULL,
    player public.slack_id NOT NULL,
    squad smallint NOT NULL,
    CONSTRAINT squad_members_squad_check CHECK (((squad >= 0) AND (squad <= 11)))
);
CREATE TABLE public.waiting_imports (
    team public.slack_id NOT NULL,
    player public.slack_id NOT NULL,
    asked_at public.instant NOT NULL,
    state json NOT NULL
);
CREATE TABLE public.write_probes (
);
ALTER TABLE ONLY public.write_probes REPLICA IDENTITY FULL;
INSERT INTO public.cards VALUES ('T1', 'CWORDLE', 1, 'UALICE', '{2,4}', 6, true, 0);
INSERT INTO public.cards VALUES ('T1', 'CWORDLE', 1, 'UBOB', '{4,3}', 7, false, 0);
INSERT INTO public.cards VALUES ('T1', 'CWORDLE', 2, 'UBOB', '{2}', 2, false, 0);
INSERT INTO public.cards VALUES ('T1', 'CWORDLE', 2, 'UALICE', '{3}', 3, false, 0);
INSERT INTO public.cards VALUES ('T1', 'CWORDLE', 1, 'ANON1A995776F8373AAA', '{5,7}', 12, false, 0);
INSERT INTO public.channels VALUES ('T1', 'CWORDLE', true, NULL, 1797872401080031, 450, 'channel', false, 2011, 2014, 1, 2012, '{2013,2014}', 2014, 1798099200000000, 2014, false, NULL, 0, false, '{}', '{}', '{2896320}', false, false, 2, 2014, 2, false, 'month', -1, 'none', -1, 0, '{}', '{UBOB}', 0, false, false, 0, -1, -1, '{0,1000000,2000000,3000000,4000000,5000000,6000000,7002012}', 0, NULL, NULL);
INSERT INTO public.cup_entries VALUES ('T1', 'CWORDLE', 2021, 'UALICE', '1', 2, 6, 0, 10, 1, false);
INSERT INTO public.cup_entries VALUES ('T1', 'CWORDLE', 2021, 'UBOB', '2', 2, 7, 0, 7, 1, false);
INSERT INTO public.cup_entries VALUES ('T1', 'CWORDLE', 2021, 'ANON1A995776F8373AAA', '3', 1, 5, 0, 5, 1, false);
INSERT INTO public.cups VALUES ('T1', 'CWORDLE', 2021, 1991, false, false, '{1}', false);
INSERT INTO public.delivery_errors VALUES ('T1', 'CWORDLE', 1798131600606213, 'post', 'chat.postMessage', 'HTTP 429');
INSERT INTO public.erasures VALUES ('T1', '\x70534ecec43188b4769b4454dc024922761acb3e4474a7de7b6953ec51efe962', 1798131600574067, 0, 0);
INSERT INTO public.erasures VALUES ('T1', '\x6c127937d52efb471a8e31eb20c9e97eef891d3ab2e3e34ac94a2577e0f0834e', 1798131600574067, 0, 0);
INSERT INTO public.erasures VALUES ('T1', '\x9c915fadc4f187dfc967daaacca98bb7bffe3596b837ee5ed9d1be9cd00f7f7b', 1798131600574067, 0, 0);
INSERT INTO public.formats VALUES ('T1', 'CWORDLE', 0, 0, 0, 'America/Los_Angeles', 3, true, false, 0, 'share');
INSERT INTO public.formats VALUES ('T1', 'CWORDLE', 1, 1797872401097483, 0, 'America/Los_Angeles', 2, true, false, 0, 'share');
INSERT INTO public.lanes VALUES ('T1', 'CWORDLE', 'posts', 0, '1970-01-01 00:00:00+00', NULL, false, 0, 0, 1798131600605215, 0);
INSERT INTO public.last_tick VALUES (true, 1798128000491039);
INSERT INTO public.outbox VALUES ('T1', 'CWORDLE', 'posts', 40, 'post', '{"pages":[{"text":"<@UBOB> shot 4 for par\nCard: 2 + 4 = 6\nRound 2, hole 2 of 2 · no holes left","blocks":[{"type":"section","text":{"type":"mrkdwn","text":"<@UBOB> shot *4* for par\nCard: 2 + 4 = 6\nRound 2, hole 2 of 2 · no holes left","verbatim":true},"expand":true}],"mrkdwn":false,"parse":"none","unfurl_links":false,"unfurl_media":false,"concerns":[],"metadata":{"event_type":"hole_scored","event_payload":{"key":"CWORDLE:share:1798131600.601598"}}}],"expires_at":1798189200000000}', 1798131600602436, true);
INSERT INTO public.pauses VALUES ('T1', 'chat.postMessage CWORDLE', '1970-01-01 00:00:00+00');
INSERT INTO public.people VALUES ('T1', 'UALICE', 'Zoë "Z" 李', 'America/Los_Angeles', false, 1798099200465347, 'alice', false);
INSERT INTO public.people VALUES ('T1', 'UBOB', 'bob', 'America/Los_Angeles', false, 1798099200465347, 'bob', false);
INSERT INTO public.people VALUES ('T1', 'ANON1A995776F8373AAA', 'Anonymous player', NULL, false, 0, NULL, false);
INSERT INTO public.reminders VALUES ('T1', 'UALICE', 'CWORDLE', 1080, 1797872401112779, -1, 1798164000000000);
INSERT INTO public.room_card_bookings VALUES ('T1', 1798131605047804);
INSERT INTO public.room_players VALUES ('T1', 1, 'UBOB', 'CWORDLE', 1, true, false, false, '');
INSERT INTO public.room_players VALUES ('T1', 1, 'UALICE', 'CWORDLE', 0, true, false, false, 'speed');
INSERT INTO public.rooms OVERRIDING SYSTEM VALUE VALUES ('T1', 1, 'CWORDLE', 'Lunch', false, 6, false, 'quite', 'playing', 'none', 1, 'quite', 1798218000550931, '1798131600.537871', 4, 4);
INSERT INTO public.rounds VALUES ('T1', 'CWORDLE', 1, '{2011,2012}', true, true, 2012, 0, 'share', '{}', 1798041600315882, false, false);
INSERT INTO public.rounds VALUES ('T1', 'CWORDLE', 2, '{2013}', false, false, NULL, 0, 'share', NULL, NULL, false, false);
INSERT INTO public.schema_migrations VALUES (1, 'golf', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (2, 'clubhouse', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (4, 'reminders', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (5, 'rooms', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (6, 'installations', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (7, 'fair_rounds', 'rounds have rules that it would ignore, and it would announce wrong results', '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (8, 'rulings', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (9, 'reading', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (10, 'cup', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (11, 'side_games', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (12, 'outbox', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (13, 'totals', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (14, 'erasure', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (15, 'storage_problem', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (16, 'socket', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (17, 'mending', 'announced results can be recounted, and it would count disqualified scores', '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (18, 'organisers', 'a channel has several organisers, and no lock', '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (19, 'release_posts', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (21, 'cards_index', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (24, 'earlier_rounds', 'a channel can have rounds from before its round 1, which it would misread', '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (25, 'imported_files', 'it would mention guests, whom Slack does not know, and leave their names in an erasure', '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (26, 'weekly', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (28, 'caddie', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (29, 'side_totals', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (30, 'operations', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (31, 'stories', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (32, 'links', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.schema_migrations VALUES (33, 'store_failures', NULL, '2026-12-31 21:38:53.910696+00');
INSERT INTO public.score_totals VALUES ('T1', 'CWORDLE', 62, 'UALICE', 3, 9, 24300);
INSERT INTO public.score_totals VALUES ('T1', 'CWORDLE', 62, 'ANON1A995776F8373AAA', 1, 5, 50000);
INSERT INTO public.score_totals VALUES ('T1', 'CWORDLE', 62, 'UBOB', 4, 13, 43240);
INSERT INTO public.shares VALUES ('T1', 'CWORDLE', 'UALICE', 1797872401117822, 1797872401117822, 2011, 'played', 2, false, true, NULL, false, false, false, false, NULL, '1000022222', NULL, NULL);
INSERT INTO public.shares VALUES ('T1', 'CWORDLE', 'UBOB', 1797872401136878, 1797872401136878, 2011, 'played', 4, true, true, NULL, false, false, false, false, NULL, '10000100001000022222', NULL, NULL);
INSERT INTO public.shares VALUES ('T1', 'CWORDLE', 'UALICE', 1797955200251198, 1797955200251198, 2012, 'played', 4, false, true, NULL, false, false, false, false, NULL, '10000100001000022222', NULL, NULL);
INSERT INTO public.shares VALUES ('T1', 'CWORDLE', 'UBOB', 1797955200261878, 1797955200261878, 2012, 'played', 3, true, true, NULL, false, false, false, false, NULL, '100001000022222', NULL, NULL);
INSERT INTO public.shares VALUES ('T1', 'CWORDLE', 'UALICE', 1798041600422359, 1798041600422359, 2013, 'played', 3, false, true, NULL, false, false, false, false, NULL, '100001000022222', NULL, NULL);
INSERT INTO public.shares VALUES ('T1', 'CWORDLE', 'UBOB', 1798041600435677, 1798041600435677, 2013, 'played', 2, true, true, NULL, false, false, false, false, NULL, '1000022222', NULL, NULL);
INSERT INTO public.shares VALUES ('T1', 'CWORDLE', 'UALICE', 1798131600514493, 1798131600514493, 2014, 'second', 2, false, true, NULL, false, false, false, false, NULL, '1000022222', NULL, NULL);
INSERT INTO public.shares VALUES ('T1', 'CWORDLE', 'UALICE', 1798131600501205, 1798131600501205, 2014, 'voided', 1, false, true, 1798131600520760, false, false, false, false, NULL, '22222', NULL, NULL);
INSERT INTO public.shares VALUES ('T1', 'CWORDLE', 'ANON1A995776F8373AAA', 1797886001166856, 1797886001166856, 2011, 'played', 5, false, true, NULL, false, false, false, false, NULL, NULL, NULL, NULL);
INSERT INTO public.shares VALUES ('T1', 'CWORDLE', 'UBOB', 1798131600601598, 1798131600601598, 2014, 'played', 4, false, true, NULL, false, false, false, false, NULL, '10000100001000022222', NULL, NULL);
SELECT pg_catalog.setval('public.outbox_id_seq', 40, true);
SELECT pg_catalog.setval('public.rooms_id_seq', 1, true);
ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT aliases_pkey PRIMARY KEY (team, channel, guest);
ALTER TABLE ONLY public.boards
    ADD CONSTRAINT boards_pkey PRIMARY KEY (team, channel, puzzle, page);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_pkey PRIMARY KEY (team, channel, number, player);
ALTER TABLE ONLY public.channel_moves
    ADD CONSTRAINT channel_moves_pkey PRIMARY KEY (team, old_channel);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (team, channel);
ALTER TABLE ONLY public.cup_entries
    ADD CONSTRAINT cup_entries_pkey PRIMARY KEY (team, channel, last_day, player);
ALTER TABLE ONLY public.cup_terms
    ADD CONSTRAINT cup_terms_pkey PRIMARY KEY (team, channel, first_day);
ALTER TABLE ONLY public.cups
    ADD CONSTRAINT cups_pkey PRIMARY KEY (team, channel, last_day);
ALTER TABLE ONLY public.day_off_notes
    ADD CONSTRAINT day_off_notes_pkey PRIMARY KEY (team, channel, player);
ALTER TABLE ONLY public.delivery_errors
    ADD CONSTRAINT delivery_errors_pkey PRIMARY KEY (team, channel);
ALTER TABLE ONLY public.departures
    ADD CONSTRAINT departures_pkey PRIMARY KEY (team, player, channel);
ALTER TABLE ONLY public.disqualifications
    ADD CONSTRAINT disqualifications_pkey PRIMARY KEY (team, player, channel, first_day);
ALTER TABLE ONLY public.earlier_settings
    ADD CONSTRAINT earlier_settings_pkey PRIMARY KEY (team, channel);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (team, digest);
ALTER TABLE ONLY public.formats
    ADD CONSTRAINT formats_pkey PRIMARY KEY (team, channel, "position");
ALTER TABLE ONLY public.heard_commands
    ADD CONSTRAINT heard_commands_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.held_posts
    ADD CONSTRAINT held_posts_pkey PRIMARY KEY (team, channel, id);
ALTER TABLE ONLY public.installations
    ADD CONSTRAINT installations_pkey PRIMARY KEY (team);
ALTER TABLE ONLY public.lanes
    ADD CONSTRAINT lanes_pkey PRIMARY KEY (team, channel, lane);
ALTER TABLE ONLY public.last_tick
    ADD CONSTRAINT last_tick_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.leaves
    ADD CONSTRAINT leaves_pkey PRIMARY KEY (team, channel, player, "position");
ALTER TABLE ONLY public.lineups
    ADD CONSTRAINT lineups_pkey PRIMARY KEY (team, channel, first_day);
ALTER TABLE ONLY public.match_opt_outs
    ADD CONSTRAINT match_opt_outs_pkey PRIMARY KEY (team, player, channel);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (team, channel, first_day, player);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (team, channel, lane, id);
ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (team, method);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (team, player);
ALTER TABLE ONLY public.quarters
    ADD CONSTRAINT quarters_pkey PRIMARY KEY (team, channel, last_day);
ALTER TABLE ONLY public.reminders
    ADD CONSTRAINT reminders_pkey PRIMARY KEY (team, player);
ALTER TABLE ONLY public.room_card_bookings
    ADD CONSTRAINT room_card_bookings_pkey PRIMARY KEY (team);
ALTER TABLE ONLY public.room_players
    ADD CONSTRAINT room_players_pkey PRIMARY KEY (team, room, player);
ALTER TABLE ONLY public.room_wins
    ADD CONSTRAINT room_wins_pkey PRIMARY KEY (team, channel, player);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (team, id);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_team_channel_id_key UNIQUE (team, channel, id);
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_pkey PRIMARY KEY (team, channel, number);
ALTER TABLE ONLY public.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.score_totals
    ADD CONSTRAINT score_totals_pkey PRIMARY KEY (team, channel, span, player);
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_pkey PRIMARY KEY (team, channel, ts, sent_at, puzzle);
ALTER TABLE ONLY public.showings
    ADD CONSTRAINT showings_pkey PRIMARY KEY (team, channel, pressed_at);
ALTER TABLE ONLY public.side_scores
    ADD CONSTRAINT side_scores_pkey PRIMARY KEY (team, channel, day, game, player);
ALTER TABLE ONLY public.side_totals
    ADD CONSTRAINT side_totals_pkey PRIMARY KEY (team, channel, game, year, player, score);
ALTER TABLE ONLY public.socket_connections
    ADD CONSTRAINT socket_connections_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.socket_report
    ADD CONSTRAINT socket_report_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.spent_states
    ADD CONSTRAINT spent_states_pkey PRIMARY KEY (state);
ALTER TABLE ONLY public.squad_members
    ADD CONSTRAINT squad_members_pkey PRIMARY KEY (team, channel, first_day, player);
ALTER TABLE ONLY public.waiting_imports
    ADD CONSTRAINT waiting_imports_pkey PRIMARY KEY (team, player);
CREATE INDEX aliases_of_player ON public.aliases USING btree (team, player, channel);
CREATE INDEX cards_of_player ON public.cards USING btree (team, player, channel, number) WHERE (player IS NOT NULL);
CREATE INDEX cards_won ON public.cards USING btree (team, channel, number) INCLUDE (player) WHERE won;
CREATE UNIQUE INDEX channels_by_link ON public.channels USING btree (link_key) WHERE (link_key IS NOT NULL);
CREATE INDEX channels_due ON public.channels USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX channels_without_token ON public.channels USING btree (team) WHERE (absence = 'token'::text);
CREATE INDEX cup_entries_of_player ON public.cup_entries USING btree (team, player, channel);
CREATE INDEX day_off_notes_of_player ON public.day_off_notes USING btree (team, player, channel);
CREATE INDEX disqualifications_of_channel ON public.disqualifications USING btree (team, channel);
CREATE INDEX installations_ended ON public.installations USING btree (uninstalled_at) WHERE (uninstalled_at IS NOT NULL);
CREATE INDEX lanes_ready ON public.lanes USING btree (queue, ready_at);
CREATE INDEX leaves_of_player ON public.leaves USING btree (team, player, channel);
CREATE INDEX matches_of_opponent ON public.matches USING btree (team, opponent, channel, first_day) WHERE (opponent IS NOT NULL);
CREATE INDEX matches_of_player ON public.matches USING btree (team, player, channel, first_day) WHERE (player IS NOT NULL);
CREATE UNIQUE INDEX one_open_room_of_a_name ON public.rooms USING btree (team, channel, lower(name)) WHERE ((state <> 'closed'::text) AND (NOT solo));
CREATE UNIQUE INDEX one_room_a_person ON public.room_players USING btree (team, channel, player) WHERE member;
CREATE UNIQUE INDEX one_submission_a_day ON public.shares USING btree (team, channel, puzzle, player) INCLUDE (score, hard, disqualified) WHERE (outcome = ANY (ARRAY['played'::public.share_outcome, 'late'::public.share_outcome, 'imported'::public.share_outcome]));
CREATE INDEX outbox_unyielding ON public.outbox USING btree (team, channel, lane, id) WHERE (NOT yields);
CREATE INDEX people_asked ON public.people USING btree (team, asked_at) WHERE (NOT stale);
CREATE INDEX people_by_name ON public.people USING btree (team, lower(name));
CREATE INDEX people_stale ON public.people USING btree (team, asked_at) WHERE stale;
CREATE INDEX reminders_due ON public.reminders USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX reminders_of_channel ON public.reminders USING btree (team, channel);
CREATE INDEX room_wins_of_player ON public.room_wins USING btree (team, player);
CREATE INDEX rooms_due ON public.rooms USING btree (due_at);
CREATE INDEX rooms_of_player ON public.room_players USING btree (team, player);
CREATE INDEX rounds_announced ON public.rounds USING btree (team, channel, last_day) WHERE announced;
CREATE INDEX shares_from_files ON public.shares USING btree (team, channel, imported_at) WHERE (imported_at IS NOT NULL);
CREATE INDEX shares_of_player ON public.shares USING btree (team, player, channel, puzzle);
CREATE INDEX shares_refused_early ON public.shares USING btree (team, channel, puzzle) WHERE (outcome = 'early'::public.share_outcome);
CREATE INDEX shares_refused_late ON public.shares USING btree (team, channel, puzzle) WHERE (outcome = 'wrong_day'::public.share_outcome);
CREATE INDEX side_scores_in_order ON public.side_scores USING btree (team, channel, game, day, score) INCLUDE (player) WHERE (NOT struck);
CREATE INDEX side_scores_of_player ON public.side_scores USING btree (team, player, channel, game, day);
CREATE INDEX spent_states_expiry ON public.spent_states USING btree (expires_at);
CREATE INDEX squad_members_of_player ON public.squad_members USING btree (team, player, channel) WHERE (player IS NOT NULL);
CREATE INDEX waiting_imports_by_age ON public.waiting_imports USING btree (asked_at);
CREATE TRIGGER reminders_follow_zone AFTER UPDATE OF timezone ON public.people FOR EACH ROW WHEN ((old.timezone IS DISTINCT FROM new.timezone)) EXECUTE FUNCTION public.review_reminder();
CREATE TRIGGER total_deleted AFTER DELETE ON public.shares REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.total_scores('-1');
CREATE TRIGGER total_deleted AFTER DELETE ON public.side_scores REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.total_side_scores('-1');
CREATE TRIGGER total_inserted AFTER INSERT ON public.shares REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.total_scores('1');
CREATE TRIGGER total_inserted AFTER INSERT ON public.side_scores REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.total_side_scores('1');
CREATE TRIGGER total_updated_new AFTER UPDATE ON public.shares REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.total_scores('1');
CREATE TRIGGER total_updated_new AFTER UPDATE ON public.side_scores REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.total_side_scores('1');
CREATE TRIGGER total_updated_old AFTER UPDATE ON public.shares REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.total_scores('-1');
CREATE TRIGGER total_updated_old AFTER UPDATE ON public.side_scores REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.total_side_scores('-1');
ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT aliases_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.boards
    ADD CONSTRAINT boards_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_team_channel_number_fkey FOREIGN KEY (team, channel, number) REFERENCES public.rounds(team, channel, number) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.cup_entries
    ADD CONSTRAINT cup_entries_team_channel_last_day_fkey FOREIGN KEY (team, channel, last_day) REFERENCES public.cups(team, channel, last_day) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.cup_terms
    ADD CONSTRAINT cup_terms_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.cups
    ADD CONSTRAINT cups_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.day_off_notes
    ADD CONSTRAINT day_off_notes_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.delivery_errors
    ADD CONSTRAINT delivery_errors_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.departures
    ADD CONSTRAINT departures_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.disqualifications
    ADD CONSTRAINT disqualifications_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.earlier_settings
    ADD CONSTRAINT earlier_settings_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.formats
    ADD CONSTRAINT formats_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.held_posts
    ADD CONSTRAINT held_posts_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.leaves
    ADD CONSTRAINT leaves_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.lineups
    ADD CONSTRAINT lineups_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.match_opt_outs
    ADD CONSTRAINT match_opt_outs_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.quarters
    ADD CONSTRAINT quarters_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.reminders
    ADD CONSTRAINT reminders_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.room_players
    ADD CONSTRAINT room_players_team_channel_room_fkey FOREIGN KEY (team, channel, room) REFERENCES public.rooms(team, channel, id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.room_wins
    ADD CONSTRAINT room_wins_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.showings
    ADD CONSTRAINT showings_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.side_scores
    ADD CONSTRAINT side_scores_team_channel_fkey FOREIGN KEY (team, channel) REFERENCES public.channels(team, channel) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.squad_members
    ADD CONSTRAINT squad_members_team_channel_first_day_fkey FOREIGN KEY (team, channel, first_day) REFERENCES public.lineups(team, channel, first_day) ON UPDATE CASCADE ON DELETE CASCADE;
