-- What `tttdb players` needs.
GRANT CREATE USER ON *.* TO 'owner'@'%';
GRANT SELECT ON mysql.* TO 'owner'@'%';
GRANT ALL ON tttdb.* TO 'owner'@'%' WITH GRANT OPTION;
GRANT ALL ON `scratch\_%`.* TO 'owner'@'%' WITH GRANT OPTION;
