-- One for each person, who is reminded of the channel in which they last asked.
CREATE TABLE reminders (
    team     slack_id NOT NULL,
    player   slack_id NOT NULL,
    channel  slack_id NOT NULL,
    minute   smallint CHECK (minute BETWEEN 0 AND 1439), -- on their own clock; NULL when off
    set_at   instant  NOT NULL,
    last_day integer  NOT NULL DEFAULT -1,   -- their own date when it last went off
    due_at   instant,                        -- when to look at it next
    PRIMARY KEY (team, player),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE,
    CONSTRAINT due_unless_off CHECK ((minute IS NULL) = (due_at IS NULL))
);
CREATE INDEX reminders_due ON reminders (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX reminders_of_channel ON reminders (team, channel);

-- However we learn that someone has travelled, the next tick works out their time afresh.
CREATE FUNCTION review_reminder() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE reminders SET due_at = 0
    WHERE team = NEW.team AND player = NEW.player AND due_at IS NOT NULL;
    RETURN NULL;
END;
$$;

CREATE TRIGGER reminders_follow_zone AFTER UPDATE OF timezone ON people
    FOR EACH ROW WHEN (OLD.timezone IS DISTINCT FROM NEW.timezone)
    EXECUTE FUNCTION review_reminder();
