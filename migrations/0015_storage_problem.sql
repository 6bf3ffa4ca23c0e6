-- Why this role could not store a share now, or NULL. It changes nothing.
--
-- A row that fits a page already on disk can be written to a full one, so the test for room is a
-- temporary file, which a list too long for work_mem makes without any privilege.
CREATE FUNCTION storage_problem() RETURNS text
    LANGUAGE plpgsql
    SET work_mem = '64kB'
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
