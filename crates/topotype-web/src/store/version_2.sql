-- From version 1 to 2. A new file is made as version 1, and then takes this step too.

ALTER TABLE players ADD COLUMN left_out INTEGER NOT NULL DEFAULT 0; -- of the results, by the experimenter

-- The players of version 1 had no map, and all in one experiment must see the same.
UPDATE experiments SET design = json_set(design, '$.map', json('false'));
