CREATE PROCEDURE _lab_scratch(OUT out_name VARCHAR(64) CHARSET utf8mb4)
  COMMENT 'Private. The caller''s scratch database, or the one to create if there is none. It needs no quotes.'
  NOT DETERMINISTIC READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_player VARCHAR(128) CHARSET utf8mb4 COLLATE utf8mb4_bin;
  DECLARE v_digest CHAR(6) CHARSET ascii;

  CALL _player(v_player);
  IF v_player REGEXP '^[a-z0-9_]{0,56}$' THEN
    SET out_name = CONCAT('scratch_', v_player);
  ELSE
    -- Any other account's is a plain spelling of its name, and a digest. `tttdb players add` takes the
    -- accents off for that spelling, which SQL cannot do, so the database is found by the digest alone.
    SET v_digest = LEFT(SHA2(v_player, 256), 6);
    SELECT MIN(schema_name) INTO out_name FROM information_schema.schemata
    WHERE CONVERT(schema_name USING utf8mb4) COLLATE utf8mb4_bin
      REGEXP CONCAT('^scratch_[a-z0-9_]*_', v_digest, '$');
    SET out_name = COALESCE(out_name,
      CONCAT('scratch_', LEFT(REGEXP_REPLACE(LOWER(v_player), '[^a-z0-9_]', '_'), 32), '_', v_digest));
  END IF;
END
