-- Times that the outcome of the lane's first job could not be stored. `failures` has Slack's too,
-- which must not bring such a job nearer to being dropped.
ALTER TABLE lanes ADD store_failures smallint NOT NULL DEFAULT 0;
