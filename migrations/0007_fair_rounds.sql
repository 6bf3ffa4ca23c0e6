-- incompatible: rounds have rules that it would ignore, and it would announce wrong results

ALTER TABLE channels
    ADD COLUMN late boolean NOT NULL DEFAULT false;
