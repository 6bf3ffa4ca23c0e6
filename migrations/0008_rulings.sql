-- Withdrawn and corrected scores, late shares, and remarks that may be scores.

ALTER TYPE share_outcome ADD VALUE 'remark';

ALTER TABLE shares
    ADD COLUMN withdrawn boolean NOT NULL DEFAULT false, -- voided by its own player
    ADD COLUMN corrected boolean NOT NULL DEFAULT false; -- an official's ruling, and no message

-- For `late on`, which takes some of these in.
CREATE INDEX shares_refused_late ON shares (team, channel, puzzle) WHERE outcome = 'wrong_day';

ALTER TABLE channels
    ADD COLUMN old_mornings        integer[] NOT NULL DEFAULT '{}', -- see core/golf/verdict.h
    -- The last import skipped shares that it would have taken with that setting on.
    ADD COLUMN import_missed_early boolean   NOT NULL DEFAULT false,
    ADD COLUMN import_missed_late  boolean   NOT NULL DEFAULT false;

-- Earlier imports did not say.
UPDATE channels c SET import_missed_early = NOT early, import_missed_late = true
WHERE EXISTS (SELECT FROM shares WHERE team = c.team AND channel = c.channel AND outcome = 'imported');
