CREATE PROCEDURE _refuse_damage(IN in_variant VARCHAR(16) CHARSET ascii)
  COMMENT 'Private. Says that what is stored for a variant is missing, or disagrees with itself.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_stored_as VARCHAR(16) CHARSET ascii;

  CALL _stored_as(in_variant, v_stored_as); -- It refuses in other words if a drop has just begun.
  CALL _refuse(31020, CONCAT(in_variant, ' is damaged. Run: tttdb build ',
    IF(v_stored_as = 'packed', '--packed ', ''), in_variant, ' --db local (or --db with this database''s URL)'), NULL);
END
