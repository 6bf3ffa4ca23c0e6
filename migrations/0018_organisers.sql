-- incompatible: a channel has several organisers, and no lock

ALTER TABLE channels ADD organisers text[] NOT NULL DEFAULT '{}';
UPDATE channels SET organisers = ARRAY[organiser] WHERE organiser IS NOT NULL;
ALTER TABLE channels DROP organiser, DROP lock;

-- With `xmin`, so that rows_of_the_forgotten() reads it as it does a table.
CREATE VIEW organisers AS
    SELECT team, channel, player::slack_id, channels.xmin FROM channels, unnest(organisers) player;

-- Where people are named: each column `player` that an index leads to from the team, and that view.
CREATE OR REPLACE FUNCTION person_columns() RETURNS TABLE (name regclass, person name, channel text)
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
