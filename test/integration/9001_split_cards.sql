-- incompatible: cards has moved
-- Only for test_upgrades.py.
ALTER TABLE cards RENAME TO scorecards;
