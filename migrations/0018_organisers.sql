-- Several organisers. `organiser` is the first, and these are the rest, in order.
-- `lock` is no longer read. It stays for replicas of the previous release.
ALTER TABLE channels ADD COLUMN co_organisers text[] NOT NULL DEFAULT '{}';

CREATE INDEX channels_with_co_organisers ON channels (team) WHERE co_organisers <> '{}';

-- With `xmin`, so that rows_of_the_forgotten() reads it as it does a table.
CREATE VIEW co_organisers AS
    SELECT team, channel, player::slack_id, channels.xmin
    FROM channels, unnest(co_organisers) player WHERE co_organisers <> '{}';

ALTER FUNCTION person_columns() RENAME TO indexed_person_columns;

CREATE FUNCTION person_columns() RETURNS TABLE (name regclass, person name, channel text)
    LANGUAGE sql STABLE
AS $$
    SELECT * FROM indexed_person_columns() UNION ALL SELECT 'co_organisers', 'player', 'channel'
$$;
