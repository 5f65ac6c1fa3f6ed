-- What `tttdb players` needs. The rights are named because Amazon RDS for MariaDB cannot grant ALL.
-- EVENT is among them so that it can be taken from players who have it.
SET @teacher = "'owner'@'%'";
SET @rights = CONCAT(
  'SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, DROP, INDEX, REFERENCES, CREATE TEMPORARY TABLES, ',
  'LOCK TABLES, CREATE VIEW, SHOW VIEW, CREATE ROUTINE, ALTER ROUTINE, EXECUTE, TRIGGER, EVENT');

-- With MySQL's partial_revokes, a grant cannot name databases by a pattern. The teacher then gets the
-- rights on EVERY database but mysql and sys.
SET @no_patterns = FALSE /*!80016 OR @@partial_revokes */;
SET @scratch = IF(@no_patterns, '*', '`scratch\\_%`');

SET @step = CONCAT('GRANT ', @rights, ' ON ', @scratch, '.* TO ', @teacher, ' WITH GRANT OPTION');
PREPARE step FROM @step; EXECUTE step;
SET @step = IF(@no_patterns, CONCAT('REVOKE ', @rights, ' ON mysql.* FROM ', @teacher), 'DO 0');
PREPARE step FROM @step; EXECUTE step;
SET @step = IF(@no_patterns, CONCAT('REVOKE ', @rights, ' ON sys.* FROM ', @teacher), 'DO 0');
PREPARE step FROM @step; EXECUTE step;
SET @step = CONCAT('GRANT ', @rights, ' ON tttdb.* TO ', @teacher, ' WITH GRANT OPTION');
PREPARE step FROM @step; EXECUTE step;

GRANT CREATE USER ON *.* TO 'owner'@'%';
GRANT SELECT ON mysql.* TO 'owner'@'%';
