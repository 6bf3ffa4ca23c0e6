-- What the caddie keeps. It never keeps the words.

ALTER TABLE shares
    -- A digit for each square, row after row: 0 miss, 1 present, 2 hit.
    ADD grid text,
    -- The totals of its latest review, in hundredths of a stroke.
    ADD lost_hundredths smallint,
    ADD luck_hundredths smallint;
