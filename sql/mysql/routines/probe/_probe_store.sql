CREATE PROCEDURE _probe_store(
  IN  in_stored_as VARCHAR(16) CHARSET ascii,
  IN  in_variant   VARCHAR(16) CHARSET ascii,
  IN  in_board     VARCHAR(89) CHARSET ascii,
  OUT out_moves    JSON)
  COMMENT 'Private. _probe, for a caller that knows already what _stored_as says of the variant.'
  READS SQL DATA SQL SECURITY INVOKER
BEGIN
  CASE in_stored_as
    WHEN 'rows'     THEN CALL _probe_rows(in_variant, in_board, out_moves);
    WHEN 'packed'   THEN CALL _probe_packed(in_variant, in_board, out_moves);
    WHEN 'quotient' THEN CALL _probe_quotient(in_variant, in_board, out_moves);
    WHEN 'graph'    THEN CALL _probe_graph(in_variant, in_board, out_moves);
  END CASE;
END
