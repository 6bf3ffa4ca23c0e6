-- incompatible: announced results can be recounted, and it would count disqualified scores

ALTER TABLE channels
    ADD late_since   integer   NOT NULL DEFAULT 0,    -- the day on which `late` was last turned on
    ADD recount_days integer[] NOT NULL DEFAULT '{}'; -- announced holes whose cards are out of date
