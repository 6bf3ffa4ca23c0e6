-- incompatible: a channel can have rounds from before its round 1, which it would misread

-- Such a round is finished, is never announced, and has a negative number: see core/golf/earlier.h.
ALTER TABLE rounds DROP CONSTRAINT rounds_number_check,
    ADD CONSTRAINT earlier_is_unannounced CHECK (number > 0 OR (finished AND NOT announced));

-- The earlier rounds were made from the days before this one. 0 if the channel has none.
ALTER TABLE channels ADD earlier_until integer NOT NULL DEFAULT 0;

-- What the channel had chosen when it first got earlier rounds.
CREATE TABLE earlier_settings (
    team     slack_id NOT NULL,
    channel  slack_id NOT NULL,
    holes    smallint NOT NULL CHECK (holes BETWEEN 1 AND 18),
    weekly   boolean  NOT NULL,
    weekends boolean  NOT NULL,
    drop     smallint NOT NULL CHECK (drop BETWEEN 0 AND 6),
    ties     text     NOT NULL CHECK (ties IN ('share', 'countback')),
    cup      text     NOT NULL CHECK (cup IN ('month', 'quarter', 'year', 'off')),
    PRIMARY KEY (team, channel),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);
