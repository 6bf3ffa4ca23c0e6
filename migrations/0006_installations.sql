-- Many workspaces.

CREATE TABLE installations (
    team           slack_id PRIMARY KEY,
    token          bytea,                          -- AES-256-GCM: nonce, ciphertext, tag
    installed_at   instant  NOT NULL,
    uninstalled_at instant,
    erasing        boolean  NOT NULL DEFAULT false, -- some of the workspace's data is gone already
    CONSTRAINT token_while_installed CHECK ((token IS NULL) = (uninstalled_at IS NOT NULL)),
    CONSTRAINT erasing_is_uninstalled CHECK (token IS NULL OR NOT erasing)
);
CREATE INDEX installations_ended ON installations (uninstalled_at) WHERE uninstalled_at IS NOT NULL;

-- OAuth states that have been used. They are signed, so one that is only handed out needs no row.
CREATE TABLE spent_states (
    state      text COLLATE "C" PRIMARY KEY,
    expires_at instant NOT NULL
);
CREATE INDEX spent_states_expiry ON spent_states (expires_at);

-- The tables that hold a workspace's data, in the order in which to erase them. They come from
-- the catalogue, and are told from other programs' tables by our domain.
--
-- The bulk of history goes first, which nothing misses. Then come parents, a few at a time, so
-- that a channel or room is never seen without its parts.
CREATE FUNCTION workspace_tables() RETURNS TABLE (name regclass, batch integer)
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

-- Deletes one batch of a workspace's rows. False when there were none left.
CREATE FUNCTION erase_workspace_batch(doomed text) RETURNS boolean
    LANGUAGE plpgsql
AS $$
DECLARE
    source record;
    deleted bigint;
BEGIN
    FOR source IN SELECT * FROM workspace_tables() LOOP
        EXECUTE format('DELETE FROM %1$s WHERE ctid = ANY (ARRAY ('
                       ' SELECT ctid FROM %1$s WHERE team = $1 LIMIT $2 FOR UPDATE))', source.name)
            USING doomed, source.batch;
        GET DIAGNOSTICS deleted = ROW_COUNT;
        IF deleted > 0 THEN
            RETURN true;
        END IF;
    END LOOP;
    RETURN false;
END
$$;
